// A problem as the Competitive Companion extension sends it, and as cph stores it.
import * as z from 'zod/mini';
import { causeOf, MaxnError } from '../../model/errors.ts';
import { MB } from '../../model/units.ts';

export const LARGEST_PROBLEM_BYTES = 16 * MB;
const MOST_TESTS = 1000;

/** A page that states no limit gives null or 0. */
const limitUpTo = (most: number) => z.nullish(z.number().check(z.gte(0), z.lte(most)));
const stream = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));

const schema = z.object({
  name: z.string(),
  url: z.nullish(z.string()),
  /** In ms and MB. */
  timeLimit: limitUpTo(24 * 3_600_000),
  memoryLimit: limitUpTo(2 ** 20),
  interactive: z.nullish(z.boolean()),
  input: stream,
  output: stream,
  tests: z.array(z.object({ input: z.string(), output: z.string() })).check(z.maxLength(MOST_TESTS)),
});

export type CompanionProblem = z.infer<typeof schema>;

/** `source` names the text in a message. Throws MaxnError. */
export function parseCompanionProblem(text: string, source: string): CompanionProblem {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new MaxnError(`${source} is not JSON: ${causeOf(error)}`);
  }
  const parsed = z.safeParse(schema, value);
  if (parsed.success) return parsed.data;
  const { path, code } = parsed.error.issues[0]!;
  const fault = code === 'invalid_type' ? 'is missing, or of the wrong type' : 'is out of range';
  throw new MaxnError(`${source} is not a problem: ${path.join('.') || 'an object'} ${fault}`);
}

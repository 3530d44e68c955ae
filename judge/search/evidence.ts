import { readableText } from '../files/content.ts';
import type { Runtime } from '../languages/runtime.ts';
import { MaxnError } from '../model/errors.ts';
import type { Evidence } from '../model/records.ts';
import { clip } from '../model/text.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import { type FailedCase, SHOWN_BYTES } from './case-runner.ts';

/** The problem's explanation of an input. One that fails costs only a warning. */
export async function explanationOf(
  { emit }: Runtime,
  prepared: PreparedProblem,
  input: Buffer,
): Promise<string | null> {
  try {
    const explanation = await (await prepared.answers()).explain(input);
    return explanation && clip(explanation, SHOWN_BYTES);
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    emit({ type: 'warning', message: error.message });
    return null;
  }
}

export function evidenceOf(
  { input, answer, actual, sizes, failure, derived }: FailedCase,
  explanation: string | null,
): Evidence {
  const cut = (bytes: Buffer): string => readableText(bytes.subarray(0, SHOWN_BYTES));
  return {
    input: cut(input),
    expected: cut(answer),
    actual: cut(actual),
    verdict: failure.verdict,
    truncated: [input, answer, actual].some(({ length }) => length > SHOWN_BYTES) || failure.verdict === 'OLE',
    sizes,
    ...(derived && { derived: true }),
    ...failure.details,
    explanation,
  };
}

// The `subtasks` and `scores` of problem.yaml.
import * as z from 'zod/mini';
import { type KeyPath, mapping, scalar, type YamlFile } from '../../files/yaml.ts';
import { evaluate, namesIn } from '../../input/declared/bound.ts';
import type { Declaration, Domain } from '../../input/declared/declaration.ts';
import { allVariablesOf, fieldsOf } from '../../input/declared/fields.ts';
import { narrowed } from '../../input/declared/narrow.ts';
import type { Subtask } from '../../problem/problem.ts';
import { narrowingOf, settingsSchema } from './tests.ts';

const MOST_SUBTASKS = 50;

function parsePoints(text: string): number {
  if (!/^\d{1,6}(\.\d{1,6})?$/.test(text)) throw new Error(`"${text}" is not a number of points, such as 20 or 12.5`);
  return Number(text);
}

const subtaskSchema = mapping({
  name: z.string().check(z.regex(/^[^\s/]+$/, 'a subtask needs a name without spaces or slashes')),
  points: scalar(parsePoints),
  with: settingsSchema,
});

export const subtasksSchema = z
  .array(subtaskSchema)
  .check(
    z.minLength(1, 'list at least one subtask'),
    z.maxLength(MOST_SUBTASKS, `the most is ${MOST_SUBTASKS} subtasks`),
  );

export const scoresSchema = z.record(z.string(), scalar(parsePoints));

/** NaN stands for an end that depends on another value, and so fails every comparison. */
function endsOf(domain: Domain): (number | bigint)[] {
  if ('values' in domain) return [domain.values[0]!, domain.values.at(-1)!];
  if (!('min' in domain)) return [Number.NaN, Number.NaN];
  return [domain.min, domain.max].map((end) => (namesIn(end).length > 0 ? Number.NaN : evaluate(end, {})));
}

function isWider(own: Domain, declared: Domain): boolean {
  if ('alphabet' in own && 'alphabet' in declared)
    return [...own.alphabet].some((one) => !declared.alphabet.includes(one));
  const [[least, most], [lowest, highest]] = [endsOf(own), endsOf(declared)];
  return least! < lowest! || most! > highest!;
}

function narrowedBy(
  settings: Record<string, unknown>,
  declaration: Declaration,
  file: YamlFile,
  path: KeyPath,
): Declaration {
  const narrowing = narrowingOf({ generator: 'random', with: settings }, declaration, file, path);
  for (const { name, domain } of [...allVariablesOf(declaration), ...fieldsOf(declaration)]) {
    if (!Object.hasOwn(narrowing, name)) continue;
    const error = (message: string): Error => file.error([...path, 'with', name], message);
    if (isWider(narrowing[name]!, domain)) throw error(`this allows values of ${name} that the input doesn't`);
    if (name.startsWith('len(') && !('min' in narrowing[name]!)) throw error('a length takes a range, such as 1..10');
  }
  return narrowed(declaration, narrowing);
}

export function subtasksOf(
  specs: z.infer<typeof subtasksSchema>,
  declaration: Declaration | undefined,
  file: YamlFile,
): Subtask[] {
  if (!declaration) throw file.error(['subtasks'], 'subtasks narrow the declared "input", and there is none');
  return specs.map(({ name, points, with: settings }, at) => {
    const path = ['subtasks', at];
    if (specs.findIndex((other) => other.name === name) < at)
      throw file.error(path, `the subtask "${name}" is defined twice`);
    return { name, points, declaration: settings && narrowedBy(settings, declaration, file, path) };
  });
}

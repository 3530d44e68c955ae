// The `checker`, `interactor` and `validator` of problem.yaml.
import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { readUserFile, statusOf } from '../../files/read.ts';
import { mapping, type YamlFile } from '../../files/yaml.ts';
import { INCLUDES_TESTLIB } from '../../languages/builtin/own-testlib.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import type { JurySource, Validator } from '../../problem/problem.ts';

const longForm = mapping({
  file: z.string().check(z.minLength(1, 'this needs a value')),
  protocol: z.optional(z.enum(['testlib', 'kattis'], 'expected testlib or kattis')),
});

/** A file's name alone stands for `{ file: name }`. */
export const programSchema = z.pipe(
  z.transform((value: unknown) => (typeof value === 'string' ? { file: value } : value)),
  longForm,
);

type ProgramSpec = z.infer<typeof longForm>;

function pathOf(key: string, spec: ProgramSpec, file: YamlFile): string {
  const path = resolve(dirname(file.path), spec.file);
  if (!statusOf(path)?.isFile()) throw file.error([key], `there is no file ${spec.file}`);
  return path;
}

export function jurySourceOf(key: 'checker' | 'interactor', spec: ProgramSpec, file: YamlFile): JurySource {
  const path = pathOf(key, spec, file);
  if (spec.protocol) return { path, protocol: spec.protocol };
  if (/\.[cm]?[jt]s$/i.test(path)) return { path, protocol: 'function' };
  const source = readUserFile(`the ${key}`, path, LARGEST_BYTES.executable).toString('latin1', 0, LARGEST_BYTES.source);
  if (INCLUDES_TESTLIB.test(source)) return { path, protocol: 'testlib' };
  throw file.error(
    [key],
    `can't tell how to call ${spec.file}; write { file: ${spec.file}, protocol: testlib }, or kattis`,
  );
}

export function validatorOf(spec: ProgramSpec, file: YamlFile): Validator {
  const validStatuses = { testlib: [0], kattis: [42], either: [0, 42] }[spec.protocol ?? 'either'];
  return { path: pathOf('validator', spec, file), validStatuses };
}

// The tests that the editor extension cph keeps for a source, in .cph/.NAME_HASH.prob beside it.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Cache } from '../../files/cache.ts';
import { decodeText, reading, readUserFile, statusOf } from '../../files/read.ts';
import { writeWhole } from '../../files/write.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import type { Problem } from '../../problem/problem.ts';
import type { TestFile } from '../../problem/tests.ts';
import { LARGEST_PROBLEM_BYTES, parseCompanionProblem } from './companion.ts';
import { INTERACTIVE } from './settings.ts';

export interface CphProblem {
  path: string;
  files: TestFile[];
  settings: Partial<Problem>;
}

/** The hash is of the source's path when the tests were saved, and its folder may have moved since. */
function savedFileOf(solution: string): string | undefined {
  const folder = join(dirname(solution), '.cph');
  const start = `.${basename(solution)}_`.normalize('NFC');
  const saved = reading('the folder', folder, () => readdirSync(folder))
    .filter((name) => name.normalize('NFC').replace(/[\da-f]{32}\.prob$/, '') === start)
    .map((name) => join(folder, name))
    .sort((a, b) => (statusOf(b)?.mtimeMs ?? 0) - (statusOf(a)?.mtimeMs ?? 0));
  return saved.find((path) => path.includes(createHash('md5').update(solution).digest('hex'))) ?? saved[0];
}

/** Its tests are written out as files in the cache. Undefined if it has none for this source. */
export async function readCph(solution: string, cache: Cache): Promise<CphProblem | undefined> {
  const path = savedFileOf(solution);
  if (!path) return undefined;
  const { text } = await decodeText(readUserFile('the tests', path, LARGEST_PROBLEM_BYTES));
  const { tests, timeLimit, memoryLimit, interactive } = parseCompanionProblem(text, path);
  const folder = cache.folderFor('cph-tests', text);
  const written = (name: string, content: string): string => {
    writeWhole(join(folder, name), content);
    return join(folder, name);
  };
  const files = tests.flatMap(({ input, output }, at): TestFile[] => {
    if (input === '' && output === '') return [];
    const answer = output === '' ? undefined : written(`${at + 1}.out`, output);
    return [{ name: `cph/${at + 1}`, input: written(`${at + 1}.in`, input), answer, mayGoUnchecked: true }];
  });
  const { timeMs, memoryMB } = DEFAULT_LIMITS;
  const limits = { ...DEFAULT_LIMITS, timeMs: timeLimit || timeMs, memoryMB: memoryLimit || memoryMB };
  const settings = { limits, allowances: false, unsupported: interactive ? INTERACTIVE : undefined };
  return files.length > 0 ? { path, files, settings } : undefined;
}

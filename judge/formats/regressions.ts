// Counterexamples kept as tests: in the problem's own folder, or in the user's where that is not theirs to change.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf } from '../files/content.ts';
import { BUNDLED_PROBLEMS, isInside, makeWritableFolder, realPathOf, userFolder } from '../files/places.ts';
import { hashOf, statusOf } from '../files/read.ts';
import { writeWhole } from '../files/write.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import type { Problem } from '../problem/problem.ts';
import { testFilesOf } from '../problem/tests.ts';
import { isInputName, namesIn, pairTests } from './test-files.ts';

const GROUP = 'regressions';

function isBundled(folder: string): boolean {
  return isInside(realPathOf(folder) ?? folder, BUNDLED_PROBLEMS);
}

/** A bundled problem moves with the installation, so it goes by its id alone. Other ids may be shared. */
function usersFolder({ id, folder }: Problem): string {
  const name = isBundled(folder)
    ? id
    : `${id.replace(/[^\p{L}\p{N}-]/gu, '_')}-${hashOf(realPathOf(folder)).slice(0, 8)}`;
  return join(userFolder('data'), 'regressions-v1', name);
}

/** The kept tests are small and have failed before, so they go ahead of the generated ones. */
export function withRegressions(problem: Problem, { isOwn }: { isOwn: boolean }): Problem {
  const { groups, folder } = problem;
  const places = [join(folder, GROUP), usersFolder(problem)];
  // Root may write anywhere, but a folder without write bits is still meant to stay as it is.
  const isMeantToChange = isOwn && !isBundled(folder) && ((statusOf(folder)?.mode ?? 0) & 0o222) !== 0;
  const listed = new Set(testFilesOf(problem).map(({ input }) => input));
  const found = places.map((place) => pairTests(place, namesIn(place), isInputName));
  const name = groups.some((group) => group.name === GROUP) ? `kept-${GROUP}` : GROUP;
  const files = found
    .flatMap((one) => one.files.filter(({ input }) => !listed.has(input)))
    .map((file) => ({ ...file, name: `${name}/${file.name}` }));
  const firstGenerated = groups.findIndex((group) => 'recipe' in group);
  const kept = files.length > 0 ? [{ name, place: folder, files }] : [];
  return {
    ...problem,
    groups: groups.toSpliced(firstGenerated < 0 ? groups.length : firstGenerated, 0, ...kept),
    regressionFolders: places.slice(isMeantToChange ? 0 : 1),
    caveats: [...problem.caveats, ...found.flatMap(({ caveats }) => caveats)],
  };
}

export function isKeptTest({ groups, folder }: Problem, test: string): boolean {
  return groups.some(({ name, place }) => name.endsWith(GROUP) && place === folder && test.startsWith(`${name}/`));
}

/** Returns the path of the test with this input, which is added unless it is one already. */
export function keepRegression(problem: Problem, input: Buffer, answer: Buffer): string {
  const isSame = (path: string): boolean =>
    statusOf(path)?.size === input.length && bytesOf({ path, length: input.length }).equals(input);
  const existing = testFilesOf(problem).find((file) => isSame(file.input));
  if (existing) return existing.input;
  let lastError: MaxnError | undefined;
  for (const folder of problem.regressionFolders) {
    try {
      const path = join(makeWritableFolder(folder), `${hashOf(input).slice(0, 10)}.in`);
      if (problem.keepsAnswers && !existsSync(path)) writeWhole(path.replace(/in$/, 'out'), answer);
      if (!existsSync(path)) writeWhole(path, input);
      return path;
    } catch (error) {
      lastError = new MaxnError(`can't keep the counterexample as a test in ${folder}: ${causeOf(error)}`);
    }
  }
  throw lastError;
}

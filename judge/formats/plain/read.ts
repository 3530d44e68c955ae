// From the tests in a folder, or those beside a solution, to a Problem. No code and no spec is read.
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Cache } from '../../files/cache.ts';
import { isInside } from '../../files/places.ts';
import { MaxnError } from '../../model/errors.ts';
import { shellCommand } from '../../model/text.ts';
import { bareProblem, type Problem } from '../../problem/problem.ts';
import type { TestFile } from '../../problem/tests.ts';
import { has, packageIdOf, SETTINGS_FILE } from '../detect.ts';
import type { ProblemPlace } from '../format.ts';
import { solutionFoldersOf } from '../known-solutions.ts';
import { statementsAmong } from '../statements.ts';
import { isInputName, notUsed, unsortedNamesIn, withoutExtension } from '../test-files.ts';
import { findTests } from './find-tests.ts';
import { testsOfSolution } from './owners.ts';

const SHOWN_PAIRS = 3;

function describePairs(folder: string, files: TestFile[]): string[] {
  const pairs = files.filter(({ answer }) => answer);
  const shown = pairs
    .slice(0, SHOWN_PAIRS)
    .map(({ input, answer }) => `${relative(folder, input)} with ${relative(folder, answer!)}`);
  return pairs.length > SHOWN_PAIRS ? [...shown, `and ${pairs.length - SHOWN_PAIRS} more`] : shown;
}

/** A path that no command takes for an id. */
function asPath(folder: string): string {
  const near = relative('.', folder);
  return near === '' || near.startsWith('..') ? near || '.' : `./${near}`;
}

/** Those of the nearest maxn-problem.json above the tests. Throws MaxnError if they lie under several. */
async function settingsOf(root: string, files: TestFile[]): Promise<Partial<Problem>> {
  const nearest = (folder: string): string[] => {
    if (!isInside(folder, root)) return [];
    if (has(folder, SETTINGS_FILE)) return [folder];
    return folder === root ? [] : nearest(dirname(folder));
  };
  const folders = new Set(files.length > 0 ? files.map(({ input }) => dirname(input)) : [root]);
  const [first, second] = new Set([...folders].flatMap(nearest));
  if (!first) return {};
  if (!second) return (await import('./settings.ts')).readSettings(join(first, SETTINGS_FILE));
  const command = shellCommand(['maxn', 'grade', asPath(first)]);
  throw new MaxnError(`${asPath(first)} and ${asPath(second)} are different problems; name one, as in ${command} FILE`);
}

export async function readPlain({ folder: given, zip }: ProblemPlace): Promise<Problem> {
  const folder = resolve(given);
  const { files, caveats } = findTests(folder);
  const settings = await settingsOf(folder, files);
  if (files.length === 0 && !settings.limits) {
    const lack = `${zip ?? given} is not a problem: it has no problem.yaml, no problem.xml and no test`;
    throw new MaxnError([lack, ...caveats].join('; '));
  }
  const isUsual = ({ input, answer = input }: TestFile): boolean =>
    isInputName(input) && dirname(input) === dirname(answer);
  return {
    ...bareProblem(zip ? packageIdOf(zip) : basename(folder), folder, [{ name: 'tests', place: given, files }]),
    ...settings,
    pairing: files.every(isUsual) ? undefined : describePairs(folder, files).join(', '),
    statements: statementsAmong(folder, unsortedNamesIn(folder)),
    solutionFolders: solutionFoldersOf(folder),
    regressionFolders: zip ? [] : [join(folder, 'regressions')],
    hasTestHashes: true,
    secrets: zip ? [resolve(zip)] : [],
    caveats,
  };
}

/** The problem that the data files beside a solution make. Throws MaxnError if it has no test. */
export async function readBeside(given: string, cache: Cache): Promise<Problem> {
  const solution = resolve(given);
  const folder = dirname(solution);
  const found = findTests(folder);
  const { own, others } = testsOfSolution(solution, found.files);
  const cph = has(folder, '.cph') ? await (await import('./cph.ts')).readCph(solution, cache) : undefined;
  const files = [...(cph?.files ?? []), ...own];
  const gradeAll = shellCommand(['maxn', 'grade', asPath(folder), given]);
  const spec = ['problem.yaml', 'problem.xml'].find((name) => has(folder, name));
  const caveats = [
    ...(spec ? [`${spec} is not read; ${gradeAll} judges by it`] : []),
    ...notUsed(
      others.map(({ input }) => relative(folder, input)),
      `the name is not that of ${basename(solution)}; ${gradeAll} runs every test`,
    ),
    ...found.caveats,
  ];
  const settings = { ...cph?.settings, ...(await settingsOf(folder, own)) };
  if (files.length === 0 && !settings.unsupported) {
    const advice = `name a problem or a folder of tests before it, or add a sample with ${shellCommand(['maxn', 'add', given])}`;
    throw new MaxnError([`there is no test beside ${given}`, ...caveats, advice].join('; '));
  }
  const id =
    own.length < found.files.length || cph
      ? `${basename(folder)}/${withoutExtension(basename(solution))}`
      : basename(folder);
  const fromCph = cph ? [`those of cph in ${relative(folder, cph.path)}`] : [];
  return {
    ...bareProblem(id, folder, [{ name: 'tests', place: folder, files }]),
    ...settings,
    pairing: [...fromCph, ...describePairs(folder, own)].join(', ') || undefined,
    secrets: cph ? [cph.path] : [],
    caveats,
  };
}

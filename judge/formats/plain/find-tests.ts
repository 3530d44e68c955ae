// Searches a folder, and those below it, for tests.
import { basename, join, relative } from 'node:path';
import { isSearchable, realPathOf } from '../../files/places.ts';
import { statusOf } from '../../files/read.ts';
import type { TestFile } from '../../problem/tests.ts';
import { SETTINGS_FILE } from '../detect.ts';
import { isInputName, looksLikeTest, namesIn, notUsed, pairTests, withoutExtension } from '../test-files.ts';
import { withoutPlainEnding } from './names.ts';
import { pairByWords } from './pair-by-words.ts';

/** The first is a results folder's, whose counterexamples may be any problem's. */
export const NEVER_TESTS =
  /(^|\/)(counterexamples\/\d{8}T\d{6}Z-[^/]*|node_modules|site-packages|target\/(debug|release)|__pycache__|__MACOSX)$/;

/** A generator, a checker and the like mark nothing. */
export const SOLUTION_NAME = /^(?!gen|check|valid|interact).*\.(c|cc|cpp|py|java|kt|rs|go|js|ts|cs|rb)$/i;
const SPEC_NAME = /^(problem|metadata)\.(yaml|xml)$/i;

const UNUSUAL_ANSWER = /\.(a|ok|sol|exp|expected|answer)(\.txt)?$/i;

const MOST_FOLDERS = 2000;

export interface FoundTests {
  /** Those with answers come first. */
  files: TestFile[];
  caveats: string[];
}

/** People keep a folder for each problem, with its solution or spec beside its tests. */
function isOtherProblem(folder: string, names: string[]): boolean {
  return basename(folder) === 'results' || names.some((name) => SOLUTION_NAME.test(name) || SPEC_NAME.test(name));
}

/** Leaves out a test with an answer such as 1.ok, beside which 1.out is only what a run printed. */
function withUsualAnswers(names: string[]): string[] {
  const stemOf = (name: string): string => withoutExtension(withoutPlainEnding(name)).toLowerCase();
  const stems = new Set(names.filter((name) => UNUSUAL_ANSWER.test(name)).map(stemOf));
  return stems.size === 0 ? names : names.filter((name) => !stems.has(stemOf(name)));
}

/** The tests whose names are not simply NAME.in and NAME.out. */
function addOthers(found: FoundTests, root: string, paths: string[]): void {
  const { pairs, left, caveats } = pairByWords(root, paths);
  const taken = new Set(pairs.length > 0 ? found.files.map(({ name }) => name) : []);
  for (const { input, answer } of pairs) {
    const short = withoutPlainEnding(input).replace(/\.inp?$/i, '');
    const name = taken.has(short) ? input : short;
    taken.add(name);
    const file = { name, input: join(root, input), answer: answer && join(root, answer) };
    found.files.push(answer ? file : { ...file, mayGoUnchecked: true });
  }
  // Beside an input without an answer, a file of its stem may be the answer under an ending that is not known.
  const unanswered = new Set(pairs.flatMap(({ input, answer }) => (answer ? [] : withoutExtension(input))));
  const mayBeAnswer = (path: string): boolean =>
    unanswered.has(withoutExtension(path)) && path !== withoutExtension(path) && !SOLUTION_NAME.test(basename(path));
  const unpaired = left.filter((path) => looksLikeTest(root, path) || mayBeAnswer(path));
  found.caveats.push(...caveats, ...notUsed(unpaired, "no other file's name makes a test with it"));
}

/** Whatever else looks like a test is named in a caveat. */
export function findTests(root: string): FoundTests {
  const found: FoundTests = { files: [], caveats: [] };
  const unpaired: string[] = [];
  const foreign: string[] = [];
  const folders = [{ path: root, isForeign: false }];
  const seen = new Set([realPathOf(root)]);
  for (const [at, { path, isForeign: isInForeign }] of folders.entries()) {
    if (at === MOST_FOLDERS) {
      found.caveats.push(`only the first ${MOST_FOLDERS} folders were searched for tests`);
      break;
    }
    const names = namesIn(path);
    const isForeign = isInForeign || (path !== root && isOtherProblem(path, names));
    if (isForeign && names.includes(SETTINGS_FILE)) continue;
    const prefix = path === root ? '' : `${relative(root, path)}/`;
    const fromRoot = (name: string): string => prefix + name;
    const { files, caveats, paired } = pairTests(path, isForeign ? [] : withUsualAnswers(names), isInputName);
    for (const test of files) if (test.answer) found.files.push(Object.assign(test, { name: fromRoot(test.name) }));
    found.caveats.push(...caveats);
    for (const name of names.filter((one) => !paired.has(one))) {
      const inner = join(path, name);
      const status = statusOf(inner);
      if (status?.isFile() && !isForeign) unpaired.push(fromRoot(name));
      else if (status?.isFile() && looksLikeTest(root, fromRoot(name))) foreign.push(fromRoot(name));
      if (!status?.isDirectory() || NEVER_TESTS.test(fromRoot(name)) || seen.has(realPathOf(inner))) continue;
      seen.add(realPathOf(inner));
      if (isSearchable(inner)) folders.push({ path: inner, isForeign });
      else found.caveats.push(`the folder ${fromRoot(name)} can't be read, so it was not searched for tests`);
    }
  }
  addOthers(found, root, unpaired);
  found.caveats.push(
    ...notUsed(foreign, "results/, or a folder with a solution or a spec, is taken to be another problem's"),
  );
  return found;
}

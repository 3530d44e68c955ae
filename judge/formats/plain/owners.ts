// Which tests are a solution's, in a folder that holds those of several problems.
import { dirname, join, parse, relative } from 'node:path';
import type { TestFile } from '../../problem/tests.ts';
import { has, SETTINGS_FILE } from '../detect.ts';
import { unsortedNamesIn } from '../test-files.ts';
import { SOLUTION_NAME } from './find-tests.ts';
import { isFiller, roleOfWord, wordsOf, wordsOfPath } from './names.ts';

type Words = string[];

export interface Ownership {
  own: TestFile[];
  /** Those that are left out, but for the ones in a folder that is plainly another problem. */
  others: TestFile[];
  /** What to call a new test so that it is this solution's and hides none. Undefined where it needs no name. */
  name: string | undefined;
}

/** Problems that go by a contest's letter or a judge's number, whether or not they have a solution yet. */
const KINDS_OF_ID = [/^[a-z]$/, /^[1-9]\d{3,}$/];

const isGeneral = (word: string): boolean => isFiller(word) || roleOfWord(word) !== undefined;
const isNumber = (word: string): boolean => /^\d/.test(word);
const kindOfId = (word = ''): RegExp | undefined => KINDS_OF_ID.find((kind) => kind.test(word));
const standsAt = (name: Words, words: Words, at: number): boolean => name.every((part, i) => words[at + i] === part);

/** From its id on, if it has one: problemA.py goes by a, and boj_1001.py by 1001. */
function nameOf(solution: string): Words {
  const words = wordsOf(parse(solution).name);
  return words.slice(Math.max(0, words.findIndex(kindOfId)));
}

/** A kept counterexample is named by its hash, which says nothing. */
function wordsOfTest(path: string): Words {
  return wordsOfPath(path.replace(/(?<=(^|\/)regressions)\/[^/]*$/, ''));
}

/** a2.py and a_slow.py are further tries at a.py's problem. A name with numbered tests of its own, as c2_1.in is, is not. */
function problemOf(name: Words, names: Words[], tests: Words[]): Words {
  const isNumbered = (words: Words): boolean =>
    words.some((_, at) => {
      const next = words[at + name.length] ?? '';
      return standsAt(name, words, at) && (isNumber(next) || isFiller(next));
    });
  if (tests.some(isNumbered)) return name;
  const bare = kindOfId(name[0])
    ? [name.slice(0, name.findLastIndex((word) => word.length === 1 || isNumber(word)) + 1)]
    : [];
  return [name, ...names, ...bare].filter((other) => standsAt(other, name, 0)).sort((a, b) => a.length - b.length)[0]!;
}

/** The name that comes first among the words, and the longest where several start there. */
function ownerOf(words: Words, names: Words[], kind: RegExp | undefined): string | undefined {
  for (const [at, word] of words.entries()) {
    const name = names.find((parts) => standsAt(parts, words, at));
    if (name) return name.join('_');
    if (kind?.test(word) && words.slice(0, at).every(isGeneral)) return word;
  }
  return undefined;
}

export function testsOfSolution(solution: string, files: TestFile[]): Ownership {
  const folder = dirname(solution);
  const paths = files.map(({ input }) => relative(folder, input));
  const words = paths.map(wordsOfTest);
  const solutions = [solution, ...unsortedNamesIn(folder).filter((name) => SOLUTION_NAME.test(name))];
  const names = solutions.map(nameOf).filter((name) => !name.every(isGeneral));
  const problems = names.map((name) => problemOf(name, names, words)).sort((a, b) => b.length - a.length);
  const problem = problemOf(nameOf(solution), names, words);
  const [ownName, kind] = [problem.join('_'), kindOfId(problem[0])];
  const owners = words.map((one) => ownerOf(one, problems, kind));
  const hasNamed = owners.includes(ownName);
  const isShared = owners.some((owner) => owner !== undefined && owner !== ownName);

  const isApart = (at: number): boolean => has(join(folder, paths[at]!.split('/')[0]!), SETTINGS_FILE);
  const isOwn = (at: number): boolean => {
    if (owners[at] !== undefined || isApart(at)) return owners[at] === ownName;
    const isNameless = words[at]!.every((word) => isGeneral(word) || isNumber(word));
    if (isShared) return isNameless && !hasNamed;
    // Beside sum.in, knapsack.in may be a problem without a solution. Beside a_1.in, big.in is not.
    return isNameless || !hasNamed || kind !== undefined;
  };
  const own = files.filter((_, at) => isOwn(at));
  return {
    own,
    others: files.filter((_, at) => !isOwn(at) && !isApart(at)),
    name: hasNamed || own.length === 0 || (kind && !isShared) ? ownName : undefined,
  };
}

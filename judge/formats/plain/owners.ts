// Which tests are a solution's, in a folder that holds those of several problems.
import { basename, dirname, parse, relative } from 'node:path';
import type { TestFile } from '../../problem/tests.ts';
import { unsortedNamesIn } from '../test-files.ts';
import { SOLUTION_NAME } from './find-tests.ts';
import { isFiller, roleOfWord, wordsOf, wordsOfPath } from './names.ts';

/** Problems that go by a contest's letter or a judge's number, whether or not they have a solution yet. */
const KINDS_OF_ID = [/^[a-z]$/, /^[1-9]\d{3,}$/];

export interface Ownership {
  own: TestFile[];
  others: TestFile[];
  /** Some of `own` bear the solution's name. */
  areNamed: boolean;
}

/** The name that comes first among the words, and the longest where several start there. */
function ownerOf(words: string[], names: string[][], kindOfId: RegExp | undefined): string | undefined {
  for (const [at, word] of words.entries()) {
    const name = names.find((parts) => parts.every((part, offset) => words[at + offset] === part));
    if (name) return name.join(' ');
    if (kindOfId?.test(word) && words.slice(0, at).every((before) => isFiller(before) || roleOfWord(before)))
      return word;
  }
  return undefined;
}

export function testsOfSolution(solution: string, files: TestFile[]): Ownership {
  const folder = dirname(solution);
  const stem = wordsOf(parse(solution).name);
  // a_slow.py takes the tests of a.py, unless it has some of its own.
  const ownNames = stem.map((_, at) => stem.slice(0, stem.length - at));
  const neighbours = unsortedNamesIn(folder)
    .filter((name) => SOLUTION_NAME.test(name) && name !== basename(solution))
    .map((name) => wordsOf(parse(name).name));
  const isGeneral = (word: string): boolean => isFiller(word) || roleOfWord(word) !== undefined;
  const names = [...ownNames, ...neighbours]
    .filter((words) => !words.every(isGeneral))
    .sort((a, b) => b.length - a.length);
  const kindOfId = KINDS_OF_ID.find((kind) => kind.test(stem[0] ?? ''));
  const tests = files.map((file) => {
    const words = wordsOfPath(relative(folder, file.input));
    const isNameless = words.every((word) => isGeneral(word) || /^\d/.test(word));
    return { file, isNameless, owner: ownerOf(words, names, kindOfId) };
  });
  const ownName = ownNames.map((words) => words.join(' ')).find((name) => tests.some(({ owner }) => owner === name));
  const isShared = tests.some(({ owner }) => owner !== undefined && owner !== ownName);
  const isOwn = ({ owner, isNameless }: (typeof tests)[number]): boolean =>
    owner === ownName || (owner === undefined && isNameless && !isShared);
  return {
    own: tests.filter(isOwn).map(({ file }) => file),
    others: tests.filter((test) => !isOwn(test)).map(({ file }) => file),
    areNamed: ownName !== undefined,
  };
}

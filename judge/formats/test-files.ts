// Finds the tests that people keep as files, and pairs each input with its answer.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hashOfFile, isBinaryProgram, reading, statusOf } from '../files/read.ts';
import { sortNaturally } from '../model/text.ts';
import type { TestFile } from '../problem/tests.ts';

/** Windows ignores letter case, and its editors add a .txt that it then hides. */
const INPUT = /^(.+)\.in(\.txt)?$/i;
const ANSWER = /^(.+)\.(ans|out)(\.txt)?$/i;

/** Other tools name tests by such a word, as in input1.txt, 01.inp and in/a.txt, or by a number, as in 01 and 01.a. */
const TEST_WORD = /(?<![a-z])(inp?|out|input|output|ans|answer|expected|test|testcase|sample)s?(?![a-z])/i;
const NUMBERED = /^\d+(\.\w+)?$/;
const DATA_ENDING = /^[^.]*$|\.(txt|dat|gz|a|inp?|out|ans|input|output|answer|expected)?[._-]?\d*$/i;

const NAMED_FILES = 5;

export function isInputName(name: string): boolean {
  return INPUT.test(name);
}

/** `name` is the file's path from the folder that is searched. A binary is a compiler's work, such as a.out. */
export function looksLikeTest(root: string, name: string): boolean {
  const isNamedSo = TEST_WORD.test(name) || NUMBERED.test(basename(name));
  return isNamedSo && DATA_ENDING.test(basename(name)) && !isBinaryProgram(join(root, name));
}

/** Without the hidden ones. None if it is no folder. */
export function unsortedNamesIn(folder: string): string[] {
  const names = statusOf(folder)?.isDirectory() ? reading('the folder', folder, () => readdirSync(folder)) : [];
  return names.filter((name) => !name.startsWith('.'));
}

export function namesIn(folder: string): string[] {
  return sortNaturally(unsortedNamesIn(folder));
}

export function hasInputs(folder: string): boolean {
  return unsortedNamesIn(folder).some(isInputName);
}

/** A caveat about files that look like tests, if there are any. */
export function notUsed(names: string[], why: string): string[] {
  if (names.length === 0) return [];
  const more = names.length > NAMED_FILES ? ` and ${names.length - NAMED_FILES} more` : '';
  return [`${names.slice(0, NAMED_FILES).join(', ')}${more} ${names.length === 1 ? 'is' : 'are'} not used: ${why}`];
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]*$/, '');
}

/** By their stems in lower case, with Korean composed. */
function byStem(names: string[], pattern: RegExp): (stem: string) => string[] {
  const keyOf = (stem: string): string => stem.normalize('NFC').toLowerCase();
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const stem = pattern.exec(name)?.[1];
    // A spread would reserve room for 16 more names in each group, and a folder may have 100,000 groups.
    if (stem) groups.set(keyOf(stem), groups.get(keyOf(stem))?.concat(name) ?? [name]);
  }
  return (stem) => groups.get(keyOf(stem)) ?? [];
}

function answersSpeltAs(input: string): string[] {
  return ['ans', 'out'].flatMap((kind) => [
    input.replace(/\.in(?=(\.txt)?$)/, `.${kind}`).replace(/\.IN(?=(\.txt)?$)/i, `.${kind.toUpperCase()}`),
    input.replace(/\.txt$/i, `.${kind}`),
  ]);
}

/**
 * The inputs among a folder's names, each with its answer if it has one. `paired` are the names that belong to
 * an answered test, and caveats name the answers among them that were passed over.
 */
export function pairTests(
  folder: string,
  names: string[],
  isInput: (name: string) => boolean,
): { files: TestFile[]; caveats: string[]; paired: Set<string> } {
  const dataNames = names.filter((name) => name !== 'a.out' || !isBinaryProgram(join(folder, name)));
  const [inputsOf, answersOf] = [byStem(names, INPUT), byStem(dataNames, ANSWER)];
  const passedOver: string[] = [];
  const paired = new Set<string>();
  const answerTo = (input: string): string | undefined => {
    const stems = [INPUT.exec(input)?.[1], withoutExtension(input)].filter((stem) => stem !== undefined);
    // Where 2.in and 2.in.txt are both there, each takes only an answer that is spelt as it is.
    const candidates = stems
      .flatMap(answersOf)
      .filter((name) => inputsOf(stems[0]!).length <= 1 || answersSpeltAs(input).includes(name));
    // A .out beside a .ans is usually the output of the user's last run.
    const answer = candidates.find((name) => /\.ans(\.txt)?$/i.test(name)) ?? candidates[0];
    if (answer) for (const name of [input, ...candidates]) paired.add(name);
    for (const other of new Set(candidates.filter((name) => name !== answer)))
      if (hashOfFile(join(folder, other)) !== hashOfFile(join(folder, answer!)))
        passedOver.push(`${other} (for ${answer})`);
    return answer && `${folder}/${answer}`;
  };
  const inputs = names.filter((name) => isInput(name) && !ANSWER.test(name));
  const lowerCased = new Set(inputs.filter((name) => name.endsWith('.in')));
  // Beside 1.in, whose test is named 1, the test of 1.IN needs another name.
  const testNameOf = (input: string): string =>
    !lowerCased.has(input) && lowerCased.has(`${withoutExtension(input)}.in`) ? input : withoutExtension(input);
  const files = inputs.map((name) => ({ name: testNameOf(name), input: `${folder}/${name}`, answer: answerTo(name) }));
  return { files, paired, caveats: notUsed(passedOver, 'a test has two answer files that differ') };
}

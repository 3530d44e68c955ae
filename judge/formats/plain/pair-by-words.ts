// Pairs inputs with answers whose paths differ only in the words that say which is which.
import { basename, dirname, join } from 'node:path';
import { hashOfFile, isBinaryProgram, statusOf } from '../../files/read.ts';
import { notUsed } from '../test-files.ts';
import { isDataName, isFiller, type Role, roleOfWord, wordsOfPath } from './names.ts';

interface DataFile {
  path: string;
  /** The last word that gives one decides, so an ending comes before a name, and a name before its folder. */
  role: Role | undefined;
  words: string[];
}

export interface Pairing {
  pairs: { input: string; answer?: string }[];
  /** The files that are in no pair and in no caveat. */
  left: string[];
  caveats: string[];
}

/** Templates of build tools end in .in too, and so does the output file of some editors' set-ups. */
const NO_INPUT = /^(requirements.*|manifest|makefile|configure|out.*|.*\.(h|pc|cmake))\.in$/i;

const withoutRoles = (words: string[]): string[] =>
  words.flatMap((word) => (roleOfWord(word) ? [] : word.replace(/^0+(?=\d)/, '')));

/** From the strictest to the loosest. Each pairs what those before it have left. */
const KEYS: ((file: DataFile) => string[])[] = [
  ({ words, role }) => (role ? words.with(words.findLastIndex(roleOfWord), '*') : words),
  ({ words }) => withoutRoles(words),
  ({ path }) => [
    ...withoutRoles(wordsOfPath(dirname(path))),
    ...withoutRoles(wordsOfPath(basename(path))).filter((word) => !isFiller(word)),
  ],
];

function groupsBy(files: Iterable<DataFile>, keyOf: (file: DataFile) => string[]): Iterable<DataFile[]> {
  const groups = new Map<string, DataFile[]>();
  for (const file of files) {
    const key = keyOf(file).join(' ');
    groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  return groups.values();
}

/** `paths` are from `root`, and so are those of the result. Answered inputs come first, in the order given. */
export function pairByWords(root: string, paths: string[]): Pairing {
  const files = paths.filter(isDataName).map((path): DataFile => {
    const words = wordsOfPath(path);
    return { path, words, role: roleOfWord(words.findLast(roleOfWord) ?? '') };
  });
  const waiting = new Set(files);
  const answers = new Map<DataFile, string>();
  const caveats: string[] = [];
  const isText = ({ path }: DataFile): boolean => !isBinaryProgram(join(root, path));
  const differsFrom = (first: DataFile) => (file: DataFile) =>
    file !== first && hashOfFile(join(root, file.path)) !== hashOfFile(join(root, first.path));

  const pair = (group: DataFile[]): void => {
    const firstOf = (...roles: DataFile['role'][]): DataFile[] =>
      roles.map((role) => group.filter((file) => file.role === role && isText(file))).find((some) => some[0]) ?? [];
    const candidates = firstOf('answer', 'output');
    // A file without a role is an input if there is an answer for it, as 01 is with 01.a.
    const inputs = candidates[0] ? firstOf('input', undefined) : [];
    const [input, answer] = [inputs[0], candidates[0]];
    if (!input || !answer) return;
    // An editor's set-up has an input.txt, and an output.txt that is empty until a run fills it.
    if (/^output\.txt$/i.test(basename(answer.path)) && statusOf(join(root, answer.path))?.size === 0) return;
    const outputs = group.filter((file) => file.role === 'output' && !candidates.includes(file) && isText(file));
    for (const file of [...inputs, ...candidates, ...outputs]) waiting.delete(file);
    if (inputs.some(differsFrom(input)) || candidates.some(differsFrom(answer))) {
      const names = [...inputs, ...candidates].map(({ path }) => path);
      return void caveats.push(...notUsed(names, 'it is ambiguous which input goes with which answer'));
    }
    answers.set(input, answer.path);
    const passedOver = outputs.filter(differsFrom(answer)).map(({ path }) => `${path} (for ${answer.path})`);
    caveats.push(...notUsed(passedOver, 'a test has two answer files that differ'));
  };
  for (const keyOf of KEYS) for (const group of groupsBy(waiting, keyOf)) if (group.length > 1) pair(group);

  const isInput = (file: DataFile): boolean =>
    file.role === 'input' &&
    !NO_INPUT.test(basename(file.path)) &&
    (statusOf(join(root, file.path))?.size ?? 0) > 0 &&
    isText(file);
  const unanswered = [...waiting].filter(isInput);
  for (const file of unanswered) waiting.delete(file);
  const settled = new Set(files.flatMap((file) => (waiting.has(file) ? [] : file.path)));
  return {
    pairs: [...files.filter((file) => answers.has(file)), ...unanswered].map((file) => ({
      input: file.path,
      answer: answers.get(file),
    })),
    left: paths.filter((path) => !settled.has(path)),
    caveats,
  };
}

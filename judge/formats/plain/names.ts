// What the words of a file's path say of it: whether it is an input or an answer, and which test it belongs to.

export type Role = 'input' | 'answer' | 'output';

/** An `output` is an answer too, unless the test has an `answer`: then it is likely what the last run printed. */
const ROLE_WORDS: [Role, RegExp][] = [
  ['input', /^(inp?|inputs?|stdin|입력|入力|输入)$/],
  ['answer', /^(ans|answers?|expect(ed)?|정답)$/],
  ['output', /^(out|outputs?|stdout|출력|出力|输出)$/],
];

/** These are too short or too common to mean anything elsewhere in a name: 01.a, 1.sol, I.1 and O.1, task.i01. */
const SHORT_FORMS: [RegExp, string][] = [
  [/\.(a|ok|sol|exp)$/i, '.ans'],
  [/(?<=^|\/)i(?=\.\d+$)|(?<=\.)i(?=\d+$)/i, 'in'],
  [/(?<=^|\/)o(?=\.\d+$)|(?<=\.)o(?=\d+$)/i, 'out'],
];

const PLAIN_ENDING = /\.(txt|dat)$/i;
const WORDS_WITHOUT_SPACES = /(?:in|out)puts?|입력|출력|정답|入力|出力|输入|输出/gi;
const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+|[\p{Lo}\p{M}]+/gu;

/** They say that a file is a test, and nothing of which problem's. */
const FILLER = /^(tests?|testcases?|cases?|samples?|examples?|data|regressions|예제|테스트)$/;

export function roleOfWord(word: string): Role | undefined {
  return ROLE_WORDS.find(([, pattern]) => pattern.test(word))?.[0];
}

export function isFiller(word: string): boolean {
  return FILLER.test(word);
}

/** In lower case, with Korean composed. A number is a word of its own. */
export function wordsOf(text: string): string[] {
  const spaced = text.normalize('NFC').replace(WORDS_WITHOUT_SPACES, ' $& ');
  return (spaced.match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function withoutPlainEnding(path: string): string {
  return path.replace(PLAIN_ENDING, '');
}

function spelledOut(path: string): string {
  return SHORT_FORMS.reduce((text, [short, long]) => text.replace(short, long), withoutPlainEnding(path));
}

export function wordsOfPath(path: string): string[] {
  return wordsOf(spelledOut(path));
}

/** Its ending is none, .txt, a number or a role: so it is no source, picture or archive. */
export function isDataName(path: string): boolean {
  const ending = /\.([^./]*)$/.exec(spelledOut(path))?.[1];
  if (ending === undefined || PLAIN_ENDING.test(path)) return true;
  return /^\d+[a-z]?$/i.test(ending) || roleOfWord(wordsOf(ending)[0] ?? '') !== undefined;
}

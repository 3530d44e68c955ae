import { clip } from '../../model/text.ts';
import { InvalidInput, type Scope } from './bound.ts';
import type { Value } from './declaration.ts';
import type { Values } from './values/types.ts';
import { Words } from './values/words.ts';

/** What is being read, for messages. A function spares the work where there are millions of them. */
type Name = string | (() => string);

const [LINE_FEED, RETURN, SPACE, LAST_ASCII] = [10, 13, 32, 127];

function spelt(name: Name): string {
  return typeof name === 'string' ? name : name();
}

/** As `\s` has it. */
function isSpace(code: number): boolean {
  if (code > SPACE && code <= LAST_ASCII) return false;
  return code === SPACE || code === LINE_FEED || /\s/.test(String.fromCharCode(code));
}

/** Reads a text line by line, in place. Blank lines and the amount of space between values don't matter. */
export class LineReader {
  readonly #text: string;
  #at = 0;
  #number = 0;
  #taken = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get line(): number {
    return this.#number;
  }

  get mostWordsLeft(): number {
    return Math.ceil((this.#text.length - this.#at) / 2);
  }

  /** The first line after this one that has something on it, once `skipped` such lines are passed over. */
  lineAfter(line: number, skipped = 0): number {
    const reader = this.#readerAt(line + 1);
    for (let left = skipped; left > 0; left--) reader.advance();
    return reader.line;
  }

  /** Moves to the next line that has something on it. False if there is none. */
  advance(): boolean {
    const text = this.#text;
    let [at, number] = [this.#number === 0 ? 0 : this.#endOfLine(), Math.max(1, this.#number)];
    for (; at < text.length && isSpace(text.charCodeAt(at)); at++) {
      const code = text.charCodeAt(at);
      if (code === LINE_FEED || (code === RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) number++;
    }
    if (at === text.length) return false;
    [this.#at, this.#number, this.#taken] = [at, number, 0];
    return true;
  }

  startLine(name: Name): void {
    if (!this.advance()) throw new InvalidInput(`line ${this.#number + 1}: the input ends before ${spelt(name)}`);
  }

  take(name: () => string, values: Values, scope: Scope): Value {
    const word = this.#nextWord();
    if (word === '') throw this.#error(`the line ends before ${name()}`);
    const value = values.read(word);
    if (value === undefined) {
      const invalidAt = values instanceof Words ? values.indexOfInvalid(word) : 0;
      const found = values instanceof Words ? describeMismatch(word, invalidAt) : `is ${clip(word, 30)}`;
      throw this.#error(`${name()} ${found}, expected ${values.describe(scope)}`, Math.max(0, invalidAt));
    }
    this.#taken++;
    return value;
  }

  endLine(where: Name): void {
    const word = this.#nextWord();
    if (word !== '') throw this.#error(`unexpected ${clip(word, 30)} after ${spelt(where)}`);
  }

  /** At a word of any line, counted from 0, and `shift` characters into it. */
  errorAt(line: number, word: number, message: string, shift = 0): InvalidInput {
    const reader = this.#readerAt(line);
    const start = Math.max(...['\n', '\r'].map((end) => this.#text.lastIndexOf(end, reader.#at))) + 1;
    for (let left = word; left > 0; left--) reader.#nextWord();
    const { length } = reader.#nextWord();
    return new InvalidInput(`line ${line}, column ${reader.#at - length - start + shift + 1}: ${message}`);
  }

  /** Empty at the end of the line. */
  #nextWord(): string {
    const text = this.#text;
    let start = this.#at;
    for (; start < text.length; start++) {
      const code = text.charCodeAt(start);
      if (code === LINE_FEED || code === RETURN) return '';
      if (!isSpace(code)) break;
    }
    let end = start;
    while (end < text.length && !isSpace(text.charCodeAt(end))) end++;
    if (end > start) this.#at = end;
    return text.slice(start, end);
  }

  #endOfLine(): number {
    while (this.#nextWord() !== '');
    return this.#at;
  }

  /** A new reader, at the first line from this one on that has something on it. */
  #readerAt(line: number): LineReader {
    const reader = new LineReader(this.#text);
    while (reader.line < line && reader.advance());
    return reader;
  }

  #error(message: string, shift = 0): InvalidInput {
    return this.errorAt(this.#number, this.#taken, message, shift);
  }
}

function describeMismatch(word: string, invalidAt: number): string {
  return invalidAt < 0 ? `has length ${word.length}` : `has "${String.fromCodePoint(word.codePointAt(invalidAt)!)}"`;
}

import { clip } from '../model/text.ts';
import {
  type Declaration,
  type Domain,
  describeDomain,
  type Input,
  InvalidInput,
  membership,
  resolve,
} from './declaration.ts';

/** Reads a text line by line. Blank lines and the amount of space between values don't matter. */
class LineReader {
  readonly #lines: string[];
  #number = 0;
  #words: string[] = [];
  #taken = 0;

  constructor(text: string) {
    this.#lines = text.trim() === '' ? [] : text.trimEnd().split(/\r\n?|\n/);
  }

  /** Moves to the next line that has something on it. False if there is none. */
  advance(): boolean {
    while (this.#number < this.#lines.length) {
      const line = this.#lines[this.#number++]!.trim();
      if (line === '') continue;
      this.#words = line.split(/\s+/);
      this.#taken = 0;
      return true;
    }
    return false;
  }

  startLine(name: string): void {
    if (!this.advance()) throw new InvalidInput(`line ${this.#number + 1}: the input ends before ${name}`);
  }

  take(name: () => string, allows: (value: number) => boolean, expected: () => string): number {
    const word = this.#words[this.#taken];
    if (word === undefined) throw this.fault(`the line ends before ${name()}`);
    // Adding 0 turns -0 into 0.
    const value = /^[-+]?\d+$/.test(word) ? Number(word) + 0 : Number.NaN;
    if (!allows(value)) throw this.fault(`${name()} is ${clip(word, 30)}, expected ${expected()}`);
    this.#taken++;
    return value;
  }

  endLine(where: string): void {
    const word = this.#words[this.#taken];
    if (word !== undefined) throw this.fault(`unexpected ${clip(word, 30)} after ${where}`);
  }

  fault(message: string): InvalidInput {
    const line = this.#lines[this.#number - 1]!;
    const offset = [...line.matchAll(/\S+/g)][this.#taken]?.index ?? line.trimEnd().length;
    return new InvalidInput(`line ${this.#number}, column ${offset + 1}: ${message}`);
  }
}

function readRow(reader: LineReader, name: string, length: number, each: Domain, input: Input): number[] {
  const row: number[] = [];
  if (length === 0) return row;
  const allows = membership(each, input);
  const cellName = (): string => `${name}[${row.length}]`;
  const expected = (): string => describeDomain(each, input);
  reader.startLine(name);
  while (row.length < length) row.push(reader.take(cellName, allows, expected));
  reader.endLine(`the ${length} values of ${name}`);
  return row;
}

/** Throws InvalidInput with the line and column of the first fault. */
export function parseInput(declaration: Declaration, text: string): Input {
  const reader = new LineReader(text);
  const input: Input = {};
  for (const item of declaration) {
    if (item.kind === 'line') {
      reader.startLine(item.scalars[0]!.name);
      for (const { name, domain } of item.scalars) {
        const expected = (): string => describeDomain(domain, input);
        input[name] = reader.take(() => name, membership(domain, input), expected);
      }
      reader.endLine(item.scalars.at(-1)!.name);
    } else if (item.kind === 'array') {
      input[item.name] = readRow(reader, item.name, resolve(item.length, input), item.each, input);
    } else {
      const rows: number[][] = [];
      while (rows.length < resolve(item.rows, input)) {
        rows.push(readRow(reader, `${item.name}[${rows.length}]`, resolve(item.columns, input), item.each, input));
      }
      input[item.name] = rows;
    }
  }
  if (reader.advance()) reader.endLine('the end of the input');
  return input;
}

// Mistakes that are planted mechanically in a C or C++ reference. Some leave it right.
import { readFileSync, writeFileSync } from 'node:fs';

const WIDE_TYPE = /\b(?:long\s+long(?:\s+int)?|(?:std::)?int64_t)\b/g;
const LARGE_ARRAY = /(?<=\[\s*)\d{4,}(?=\s*(?:\+\s*\d+\s*)?\])/g;
const SIZE_CONSTANT = /(?<=\b(?:const(?:expr)?\s+int\s+|#define\s+)(?:MAX|MX|SZ|SIZE|N\b)\w*[\s=]+)\d{4,}/gi;

const tenth = (digits: string): string => digits.slice(0, -1);

export const MISTAKES = {
  narrowed: (source: string): string =>
    source
      .replace(/^\s*#\s*define\s+int\s+long\s+long.*/m, '')
      .replace(WIDE_TYPE, 'int')
      .replace(/%ll([du])/g, '%$1')
      .replace(/(?<=\d)LL\b/gi, '')
      .replace(/\bLLONG_(MAX|MIN)\b/g, 'INT_$1'),
  shortened: (source: string): string => source.replace(LARGE_ARRAY, tenth).replace(SIZE_CONSTANT, tenth),
};

export type Mistake = keyof typeof MISTAKES;

/** The paths of the copies that a mistake changes. */
export function plantMistakes(reference: string): [Mistake, string][] {
  const source = readFileSync(reference, 'utf8');
  const mistakes = /\.(c|cpp)$/.test(reference) ? (Object.keys(MISTAKES) as Mistake[]) : [];
  return mistakes.flatMap((mistake): [Mistake, string][] => {
    const [changed, path] = [MISTAKES[mistake](source), reference.replace(/\.\w+$/, `-${mistake}$&`)];
    if (changed === source) return [];
    writeFileSync(path, changed);
    return [[mistake, path]];
  });
}

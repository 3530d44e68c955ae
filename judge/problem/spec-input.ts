// The `input` section of problem.yaml.
import * as z from 'zod/mini';
import { converted, type KeyPath, mapping, scalar, type YamlFile } from '../files/yaml.ts';
import { type Bound, type Declaration, type Domain, dimensionsOf, endsOf, type Item } from '../input/declaration.ts';
import { extremes } from '../input/sizes.ts';
import { suggest } from '../model/text.ts';

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

function parseName(text: string): string {
  if (!NAME.test(text)) throw new Error(`"${text}" is not a name: use letters, digits and _, and start with a letter`);
  if (text === 'index' || text in Object.prototype) throw new Error(`the name "${text}" is reserved`);
  return text;
}

function parseInteger(text: string): number {
  const plain = text.trim().replaceAll('_', '');
  if (!/^[-+]?\d+(e\d+)?$/.test(plain)) throw new Error(`"${text}" is not an integer`);
  if (!Number.isSafeInteger(Number(plain)))
    throw new Error(`${text} is beyond 2^53 - 1, the largest that can be declared`);
  return Number(plain) + 0;
}

function parseBound(text: string): Bound {
  if (NAME.test(text.trim())) return text.trim();
  if (/^\s*[-+]?[\d_]+(e\d+)?\s*$/.test(text)) return parseInteger(text);
  throw new Error(`"${text}" is neither an integer nor a name`);
}

/** `1..N`, a single value, or a list of values. */
export function parseDomain(value: unknown): Domain {
  if (Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')) {
    return { values: [...new Set(value.map(parseInteger))].sort((a, b) => a - b) };
  }
  const ends = typeof value === 'string' && value !== '' ? value.split('..') : [];
  if (ends.length < 1 || ends.length > 2)
    throw new Error('expected a range such as 1..100, or a list such as [0, 2, 4]');
  const [min, max] = [parseBound(ends[0]!), parseBound(ends.at(-1)!)];
  if (typeof min === 'number' && typeof max === 'number' && min > max) throw new Error(`the range ${value} is empty`);
  return { min, max };
}

const name = scalar(parseName);
const bound = scalar(parseBound);
const domain = converted(
  z.union([z.string(), z.array(z.unknown())], 'expected "each", a range or a list'),
  parseDomain,
);

const namedIntegers = converted(z.unknown(), (entry) => {
  const pairs = typeof entry === 'object' && entry !== null && !Array.isArray(entry) ? Object.entries(entry) : [];
  if (pairs.length === 0) throw new Error('expected a name and its range, such as "N: 1..100"');
  return pairs.map(([key, value]) => ({ name: parseName(key), domain: parseDomain(value) }));
});

const itemSchema = converted(
  mapping({
    line: z.optional(z.array(namedIntegers).check(z.minLength(1, 'a line needs at least one integer'))),
    array: z.optional(mapping({ name, length: bound, each: domain })),
    grid: z.optional(mapping({ name, rows: bound, columns: bound, each: domain })),
  }),
  ({ line, array, grid }): Item => {
    if ([line, array, grid].filter(Boolean).length !== 1)
      throw new Error('expected exactly one of line, array and grid');
    if (line) return { kind: 'line', scalars: line.flat() };
    return array ? { kind: 'array', ...array } : { kind: 'grid', ...grid! };
  },
);

export const inputSchema = z.array(itemSchema).check(z.minLength(1, 'declare at least one line, or leave "input" out'));

export function boundsOf(of: Domain): Bound[] {
  return 'values' in of ? [] : [of.min, of.max];
}

/** Checks what the schema can't: that names are distinct, and that bounds name earlier integers. */
export function checkDeclaration(declaration: Declaration, file: YamlFile): void {
  const integers: string[] = [];
  const taken = new Set<string>();
  const lowest = extremes(declaration, 'lowest');
  const declare = (path: KeyPath, declared: string, bounds: Bound[]): void => {
    const unknown = bounds.find((used) => typeof used === 'string' && !integers.includes(used));
    if (unknown) throw file.fault(path, `"${unknown}" is not an earlier integer; ${suggest(`${unknown}`, integers)}`);
    if (taken.has(declared)) throw file.fault(path, `"${declared}" is declared twice`);
    taken.add(declared);
  };
  for (const [at, item] of declaration.entries()) {
    const path = ['input', at, item.kind];
    if (item.kind === 'line') {
      for (const [place, integer] of item.scalars.entries()) {
        declare([...path, place], integer.name, boundsOf(integer.domain));
        integers.push(integer.name);
      }
      continue;
    }
    declare(path, item.name, [...dimensionsOf(item), ...boundsOf(item.each)]);
    const negative = dimensionsOf(item).find((size) => endsOf({ min: size, max: size }, lowest)[0] < 0);
    if (negative !== undefined) throw file.fault(path, `the size ${negative} of ${item.name} can be negative`);
  }
}

// Candidates with fewer rows, columns or elements.
import { type Collection, collectionsOf, type Declaration, type Input, resolve, scalarsOf } from '../declaration.ts';
import { Scale } from '../scale.ts';
import { cellCount } from '../sizes.ts';
import { chunkStarts, triesFor } from './shrinking.ts';

export function cellsOf(input: Input, { name }: Collection): number[] {
  return (input[name] as number[] | number[][]).flat();
}

export function mapCells(input: Input, item: Collection, change: (value: number, at: number) => number): Input {
  let at = 0;
  const mapRow = (row: number[]): number[] => row.map((value) => change(value, at++));
  const cells =
    item.kind === 'array' ? mapRow(input[item.name] as number[]) : (input[item.name] as number[][]).map(mapRow);
  return { ...input, [item.name]: cells };
}

/** Brings everything back within bounds after an integer that others depend on has been lowered. */
export function mend(declaration: Declaration, changed: Input): Input {
  let input = { ...changed };
  for (const { name, domain } of scalarsOf(declaration))
    input[name] = new Scale(domain, input).nearest(input[name] as number);
  for (const item of collectionsOf(declaration)) {
    input[item.name] =
      item.kind === 'array'
        ? (input[item.name] as number[]).slice(0, resolve(item.length, input))
        : (input[item.name] as number[][])
            .slice(0, resolve(item.rows, input))
            .map((row) => row.slice(0, resolve(item.columns, input)));
    const scale = new Scale(item.each, input);
    const hasNamedBound =
      'min' in item.each && [item.each.min, item.each.max].some((bound) => typeof bound === 'string');
    if (hasNamedBound) input = mapCells(input, item, (value) => scale.nearest(value));
  }
  return input;
}

/** Removes `count` from everything that `size` governs: rows and elements from `start`, columns from `columnStart`. */
function without(
  declaration: Declaration,
  input: Input,
  size: string,
  count: number,
  start: number,
  columnStart: number,
): Input {
  const smaller: Input = { ...input, [size]: (input[size] as number) - count };
  for (const item of collectionsOf(declaration)) {
    if (item.kind === 'array') {
      if (item.length === size) smaller[item.name] = (input[item.name] as number[]).toSpliced(start, count);
      continue;
    }
    const rows = (input[item.name] as number[][]).toSpliced(start, item.rows === size ? count : 0);
    smaller[item.name] = item.columns === size ? rows.map((row) => row.toSpliced(columnStart, count)) : rows;
  }
  return mend(declaration, smaller);
}

function* deletionsOf(declaration: Declaration, input: Input, size: string, count: number): Generator<Input> {
  const collections = collectionsOf(declaration);
  const governsRows = collections.some((item) => (item.kind === 'array' ? item.length : item.rows) === size);
  const governsColumns = collections.some((item) => item.kind === 'grid' && item.columns === size);
  const tries = triesFor(cellCount(declaration, input));
  const both = governsRows && governsColumns;
  const starts =
    governsRows || governsColumns
      ? chunkStarts(input[size] as number, count, both ? Math.ceil(Math.sqrt(tries)) : tries)
      : [0];
  for (const start of starts) {
    for (const columnStart of both ? starts : [start])
      yield without(declaration, input, size, count, start, columnStart);
  }
}

/** Lowers each integer, by large steps first. One that is a size takes its rows, columns or elements with it. */
export function* deletions(declaration: Declaration, input: Input): Generator<Input> {
  const steps = scalarsOf(declaration).flatMap(({ name, domain }) => {
    const value = input[name] as number;
    const lowered = new Scale(domain, input).simplerThan(value);
    return lowered.map((lower, rank) => ({ name, count: value - lower, rank }));
  });
  for (const { name, count } of steps.sort((a, b) => a.rank - b.rank))
    yield* deletionsOf(declaration, input, name, count);
}

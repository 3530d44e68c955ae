import { array, grid, type Random } from '../../generators/index.ts';
import {
  type Collection,
  type Declaration,
  type Domain,
  endsOf,
  type Input,
  InvalidInput,
  resolve,
  scalarsOf,
} from './declaration.ts';
import { cellCount } from './sizes.ts';

/** Domains to draw from in place of the declared ones, by the name of an integer, array or grid. */
export type Narrowing = Record<string, Domain>;

/** More would pass the limit on a test file's size, or exhaust the memory on the way there. */
export const MOST_CELLS = 50_000_000;

export function drawerOf(name: string, domain: Domain, input: Input, random: Random): () => number {
  if ('values' in domain) return () => random.pick(domain.values);
  const [min, max] = endsOf(domain, input);
  return () => {
    if (min > max) throw new InvalidInput(`${name} has no value in ${min}..${max}`);
    return random.int(min, max);
  };
}

export function fillCollection(collection: Collection, input: Input, draw: () => number): number[] | number[][] {
  if (collection.kind === 'array') return array(resolve(collection.length, input), draw);
  return grid(resolve(collection.rows, input), resolve(collection.columns, input), draw);
}

export function checkCellCount(declaration: Declaration, input: Input): void {
  const count = cellCount(declaration, input);
  if (count > MOST_CELLS) throw new InvalidInput(`it would hold ${count} values; the limit is ${MOST_CELLS}`);
}

/**
 * The built-in `random` generator: the integers, then the arrays and grids, each evenly from its domain.
 * The order of its draws is part of the problem format. The result has yet to be validated.
 */
export function sampleInput(declaration: Declaration, random: Random, narrowing: Narrowing): Input {
  const input: Input = {};
  const drawer = (name: string, declared: Domain): (() => number) =>
    drawerOf(name, Object.hasOwn(narrowing, name) ? narrowing[name]! : declared, input, random);
  for (const { name, domain } of scalarsOf(declaration)) input[name] = drawer(name, domain)();
  checkCellCount(declaration, input);
  for (const item of declaration) {
    if (item.kind !== 'line') input[item.name] = fillCollection(item, input, drawer(item.name, item.each));
  }
  return input;
}

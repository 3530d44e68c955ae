import {
  collectionsOf,
  type Declaration,
  dimensionsOf,
  endsOf,
  type Input,
  remembered,
  resolve,
  type Sizes,
  scalarsOf,
} from './declaration.ts';

/** The integers that give an array or a grid its size. Where none does, all of them count. */
export const sizeNames = remembered((declaration): string[] => {
  const dimensions = collectionsOf(declaration).flatMap(dimensionsOf);
  const names = scalarsOf(declaration).map(({ name }) => name);
  const governing = names.filter((name) => dimensions.includes(name));
  return governing.length > 0 ? governing : names;
});

export function sizesOf(declaration: Declaration, input: Input): Sizes {
  return Object.fromEntries(sizeNames(declaration).map((name) => [name, input[name] as number]));
}

/** The lowest or the highest value that each integer can ever have. */
export function extremes(declaration: Declaration, end: 'lowest' | 'highest'): Sizes {
  const values: Sizes = {};
  for (const { name, domain } of scalarsOf(declaration))
    values[name] = endsOf(domain, values)[end === 'lowest' ? 0 : 1];
  return values;
}

/** Every size at its largest, with the integers that have to be at theirs to allow it. */
export function maxNValues(declaration: Declaration): Sizes {
  const names = new Set(sizeNames(declaration));
  for (const { name, domain } of scalarsOf(declaration).toReversed()) {
    if (names.has(name) && 'max' in domain && typeof domain.max === 'string') names.add(domain.max);
  }
  return Object.fromEntries(Object.entries(extremes(declaration, 'highest')).filter(([name]) => names.has(name)));
}

export function isMaxN(declaration: Declaration, sizes: Sizes): boolean {
  const highest = extremes(declaration, 'highest');
  const entries = Object.entries(sizes);
  return entries.length > 0 && entries.every(([name, size]) => size === highest[name]);
}

/** How many values the arrays and grids of an input with these sizes hold. */
export function cellCount(declaration: Declaration, sizes: Input): number {
  let count = 0;
  for (const item of declaration) {
    if (item.kind === 'array') count += resolve(item.length, sizes);
    if (item.kind === 'grid') count += resolve(item.rows, sizes) * resolve(item.columns, sizes);
  }
  return count;
}

/** The names of the integers that give nothing its size. */
export function freeIntegers(declaration: Declaration): string[] {
  const dimensions = collectionsOf(declaration).flatMap(dimensionsOf);
  return scalarsOf(declaration).flatMap(({ name }) => (dimensions.includes(name) ? [] : [name]));
}

// A problem's input, declared once. The parser, validator, printer, sampler and shrinker all read this.

/** A number, or the name of an integer that comes earlier in the input. */
export type Bound = number | string;

/** A range with both ends included, or a set in rising order. */
export type Domain = { min: Bound; max: Bound } | { values: number[] };

export interface Scalar {
  name: string;
  domain: Domain;
}

export type Item =
  | { kind: 'line'; scalars: Scalar[] }
  | { kind: 'array'; name: string; length: Bound; each: Domain }
  | { kind: 'grid'; name: string; rows: Bound; columns: Bound; each: Domain };

export type Collection = Exclude<Item, { kind: 'line' }>;

export type Declaration = Item[];

export type Input = Record<string, number | number[] | number[][]>;

export type Sizes = Record<string, number>;

/** An input that its declaration, or the problem's predicate, does not allow. */
export class InvalidInput extends Error {}

export function resolve(bound: Bound, input: Input): number {
  return typeof bound === 'number' ? bound : (input[bound] as number);
}

/** For what is derived from a declaration and asked for with every input. Callers must not change the result. */
export function remembered<T>(derive: (declaration: Declaration) => T): (declaration: Declaration) => T {
  const known = new WeakMap<Declaration, T>();
  return (declaration) => known.get(declaration) ?? known.set(declaration, derive(declaration)).get(declaration)!;
}

export const scalarsOf = remembered((declaration): readonly Scalar[] =>
  declaration.flatMap((item) => (item.kind === 'line' ? item.scalars : [])),
);

export function collectionsOf(declaration: Declaration): Collection[] {
  return declaration.filter((item) => item.kind !== 'line');
}

export function dimensionsOf(collection: Collection): Bound[] {
  return collection.kind === 'array' ? [collection.length] : [collection.rows, collection.columns];
}

export function endsOf(domain: Domain, input: Input): [number, number] {
  if ('values' in domain) return [domain.values[0]!, domain.values.at(-1)!];
  return [resolve(domain.min, input), resolve(domain.max, input)];
}

/** A test for membership, with the domain's bounds looked up once. */
export function membership(domain: Domain, input: Input): (value: unknown) => boolean {
  if ('values' in domain) return (value) => domain.values.includes(value as number);
  const [min, max] = endsOf(domain, input);
  return (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function describeDomain(domain: Domain, input: Input): string {
  if ('values' in domain) return `one of ${domain.values.join(', ')}`;
  const describe = (bound: Bound): string => (typeof bound === 'number' ? `${bound}` : `${bound} (${input[bound]})`);
  return `an integer in ${describe(domain.min)}..${describe(domain.max)}`;
}

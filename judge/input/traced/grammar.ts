// What has been learned of a validator's input. It is plain data, and is cached.
import type { Sizes } from '../model.ts';
import { NONE } from './script.ts';
import type { SiteReport, Trace } from './trace.ts';

/** How many values a site reads after each read of `scope`: factor × first × second + third + offset. */
export interface Count {
  scope: number;
  first: number;
  second: number;
  third: number;
  factor: number;
  offset: number;
}

/** A place in the validator that reads values. Its figures cover all the examples. */
export interface Site extends Omit<SiteReport, 'cells' | 'lastTurn' | 'mostRounds'> {
  /**
   * A `parameter` comes once in an input or a case, a `choice` says what kind of record or query follows,
   * and a `label` is bounded by a size, as a vertex is.
   */
  role: 'value' | 'parameter' | 'choice' | 'label';
  /** The first size that its upper bound rises with. */
  boundingSite?: number;
  count?: Count;
  /** The site whose value is the length of its strings. */
  lengthSite?: number;
}

export interface Size {
  name: string;
  site: number;
  /**
   * It counts values, bounds them, is the length of a string, or is the number of rounds in a loop that ends at a
   * sentinel. An input with none of these has its plain `number`s as sizes.
   */
  kind: 'count' | 'range' | 'length' | 'loop' | 'number';
  /** The sites that read more as it grows. */
  governs: number[];
  sentinel?: string;
  isCaseCount?: boolean;
  /** The statement gives it no bound, so it stays within what the problem's own inputs have. */
  isUnbounded?: boolean;
}

/** Two neighbours in a record that may be the ends of an edge or of a range. */
export interface Pair {
  first: number;
  second: number;
  /** Set where both are labels of the same things. `down` has the lower one first. */
  edges?: { order: 'any' | 'down' | 'up'; isSimple: boolean; isRequired: boolean };
}

export interface Grammar {
  sites: Site[];
  sizes: Size[];
  pairs: Pair[];
  /** The commands that every draw needs. */
  rules: string[];
  /** Further commands that make a valid input likelier and less varied. Each is tried in turn after a draw fails. */
  fallbacks: string[][];
}

/** How far the sizes go in the inputs that can be drawn. */
export interface SizeLimits {
  smallest: Sizes;
  largest: Sizes;
  thinnest: Sizes[];
  /** The most that each size can be, where that is known. */
  upperBounds: Sizes;
  /** Why `largest` falls short of max-N, if it does. */
  shortfall?: string;
}

/** Its value, or the length of its strings, is a size. */
export function isSizeAt({ sizes }: Grammar, site: number): boolean {
  return sizes.some((size) => size.site === site && size.kind !== 'loop');
}

export function sizesIn({ sizes }: Grammar, trace: Trace): Sizes {
  const sizeOf = ({ kind, site }: Size): number => trace.sites[site]?.[kind === 'loop' ? 'mostRounds' : 'most'] ?? 0;
  return Object.fromEntries(sizes.map((size) => [size.name, sizeOf(size)]));
}

export function countAt({ first, second, third, factor, offset }: Count, valueAt: (site: number) => number): number {
  const or = (site: number, otherwise: number): number => (site === NONE ? otherwise : valueAt(site));
  return factor * or(first, 1) * or(second, 1) + or(third, 0) + offset;
}

/** About how many cells each site reads at these sizes. */
export function cellsBySite({ sites, sizes }: Grammar, wishes: Sizes): number[] {
  const wishFor = (site: number, isLoop: boolean): number | undefined => {
    const size = sizes.find((one) => one.site === site && (one.kind === 'loop') === isLoop);
    return size && wishes[size.name];
  };
  const valueAt = (site: number): number => wishFor(site, false) ?? sites[site]!.most;
  const reads: number[] = [];
  for (const [at, { count, reads: seen }] of sites.entries()) {
    const loop = sizes.findLast(({ kind, governs }) => kind === 'loop' && governs.includes(at));
    const rounds = loop ? (wishFor(loop.site, true) ?? 1) : 1;
    const isInInnerLoop = loop && (!count || loop.site > count.scope);
    const inScope = count ? (reads[count.scope] ?? 1) * Math.max(0, countAt(count, valueAt)) : loop ? 1 : seen;
    reads[at] = inScope * (isInInnerLoop ? rounds : 1);
  }
  return sites.map(({ kind, lengthSite }, at) =>
    kind === 'end' ? 0 : reads[at]! * (kind === 'string' ? Math.max(1, valueAt(lengthSite ?? at)) : 1),
  );
}

export function cellsAt(grammar: Grammar, wishes: Sizes): number {
  return Math.ceil(cellsBySite(grammar, wishes).reduce((sum, cells) => sum + cells, 0));
}

import type { Narrowing, Sizes } from '../model.ts';
import { SizeSpace } from '../size-space.ts';
import { cellsAt, type Grammar, type SizeLimits } from './grammar.ts';

export class TracedSizes extends SizeSpace {
  readonly smallest: Sizes;
  readonly largest: Sizes;
  readonly thinnest: Sizes[];
  readonly upperBounds: Sizes;
  readonly caseCounts: string[];
  readonly ranges: Narrowing = {};
  readonly whyNoMaxN: string | undefined;
  protected readonly highest: Sizes;
  protected readonly hasSizedCollections: boolean;
  readonly #grammar: Grammar;

  constructor(grammar: Grammar, { smallest, largest, thinnest, upperBounds, shortfall }: SizeLimits) {
    super();
    this.#grammar = grammar;
    [this.smallest, this.largest, this.thinnest, this.upperBounds] = [smallest, largest, thinnest, upperBounds];
    this.whyNoMaxN = shortfall;
    this.caseCounts = grammar.sizes.flatMap(({ name, isCaseCount }) =>
      isCaseCount && thinnest.length > 0 ? name : [],
    );
    const highestOf = (name: string): number => Math.max(...[largest, ...thinnest].map((sizes) => sizes[name]!));
    this.highest = Object.fromEntries(Object.keys(largest).map((name) => [name, highestOf(name)]));
    this.hasSizedCollections = grammar.sizes.some(({ kind }) => kind !== 'number');
  }

  isMaxN(sizes: Sizes): boolean {
    return !this.whyNoMaxN && Object.entries(this.largest).every(([name, size]) => sizes[name]! >= size);
  }

  cellsOf(sizes: Sizes): number {
    return cellsAt(this.#grammar, sizes);
  }

  largestWithin(): undefined {
    return undefined;
  }

  /** How the sizes bound each other shows only as they are drawn. */
  settle(wishes: Sizes): Sizes {
    const settled = (name: string, wish: number): number =>
      Math.max(this.smallest[name]!, Math.min(wish, this.highest[name]!));
    return Object.fromEntries(Object.entries(wishes).map(([name, wish]) => [name, settled(name, wish)]));
  }
}

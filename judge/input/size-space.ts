import type { Random } from '../../generators/index.ts';
import type { Sizes } from './declared/declaration.ts';
import type { Narrowing } from './declared/sample.ts';

/** The sizes that an input can have. It chooses among them with whole numbers only, so every machine agrees. */
export abstract class SizeSpace {
  abstract readonly smallest: Sizes;
  abstract readonly largest: Sizes;
  /** Where there are several sizes: each in turn at its largest, with the others small. */
  abstract readonly thinnest: Sizes[];
  /** The most that each size and each sum can be, where that is known, though not always all at once. */
  abstract readonly upperBounds: Sizes;
  /** The sizes that count cases which share a total. */
  abstract readonly caseCounts: string[];
  /** The whole range of every integer that a generator can be given. */
  abstract readonly ranges: Narrowing;
  /** Why no max-N input can be made, if none can. */
  abstract readonly whyNoMaxN: string | undefined;
  /** The most that each size can be on its own. */
  protected abstract readonly highest: Sizes;
  /** Some size decides how many values there are. */
  protected abstract readonly hasSizedCollections: boolean;

  abstract isMaxN(sizes: Sizes): boolean;

  /** About how many values an input with these sizes holds. */
  abstract cellsOf(sizes: Sizes): number;

  /** The largest sizes that a spec's settings allow. Undefined unless they set every size. */
  abstract largestWithin(narrowing: Narrowing): Sizes | undefined;

  /** The nearest sizes that are allowed. */
  abstract settle(wishes: Sizes): Sizes;

  /** Sizes with at most this many cells if there are such. `snug` ones come near it; others may be far smaller. */
  within(random: Random, cells: number, snug: boolean): Sizes {
    // Where no integer is a size, it is their values that matter, and those are varied elsewhere.
    if (!this.hasSizedCollections) return {};
    const sizes = { ...this.smallest };
    const names = random.shuffle(Object.keys(this.smallest));
    for (const [at, name] of names.entries()) {
      const growing = random.chance(0.7) ? names.slice(at) : [name];
      const room = this.#room(sizes, growing, cells);
      const least = snug ? Math.ceil(room * (growing.length > 1 || at === names.length - 1 ? 0.8 : 0)) : 0;
      sizes[name] = Math.min(
        this.highest[name]!,
        sizes[name]! + Math.max(random.int(least, room), random.int(least, room)),
      );
    }
    return this.settle(sizes);
  }

  /** The same sizes, or with the small ones a little larger. */
  near(random: Random, sizes: Sizes): Sizes {
    const wishes = Object.entries(sizes).map(([name, size]) => [name, size + random.pick([0, 0, 1, 2])]);
    return this.settle(Object.fromEntries(wishes));
  }

  /** By how much these sizes can all grow together. */
  #room(sizes: Sizes, growing: string[], cells: number): number {
    const grown = { ...sizes };
    let [low, high] = [0, Math.min(cells, Math.max(...growing.map((name) => this.highest[name]! - sizes[name]!)))];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      for (const name of growing) grown[name] = Math.min(this.highest[name]!, sizes[name]! + middle);
      if (this.cellsOf(grown) <= cells) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

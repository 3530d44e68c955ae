import seedrandom from 'seedrandom';

/** Up to this many choices, one 32-bit draw is even to within a part in four thousand. */
const NARROW_RANGE = 2 ** 20;

/**
 * A seeded source of randomness. What it draws for a seed is part of the problem format:
 * it is the same on every machine and in every release.
 */
export class Random {
  readonly #draw: seedrandom.PRNG;

  constructor(seed: string | number) {
    this.#draw = seedrandom.alea(String(seed));
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return this.#draw();
  }

  /** An integer from `min` to `max`, both included. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw new RangeError(`random.int(${min}, ${max}) needs two integers, the smaller first`);
    }
    const choices = max - min + 1;
    const fraction = choices <= NARROW_RANGE ? this.#draw() : this.#draw.double();
    return Math.min(max, min + Math.floor(fraction * choices));
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.#draw() < probability;
  }

  /** One of the items, each as likely as any other. */
  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError('random.pick() needs at least one item');
    return items[this.int(0, items.length - 1)]!;
  }

  /** A copy of the items in random order. */
  shuffle<T>(items: readonly T[]): T[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
    }
    return shuffled;
  }
}

// The part of shrinking that doesn't depend on what is shrunk. It alone decides which candidates count.
import { hashOf } from '../../files/read.ts';

/** Compared item by item. Each is a whole number that is never negative, so a fall can't go on for ever. */
export type Weight = bigint[];

export interface Shape<T> {
  weigh(value: T): Weight;
  /** Undefined if the value is not valid. */
  print(value: T): string | undefined;
}

/** Whether this text is a valid input that still fails. It may throw to end the shrinking. */
export type Oracle = (text: string) => Promise<boolean>;

export type Pass<T> = (shrinking: Shrinking<T>) => Promise<void>;

export function isLighter(first: Weight, second: Weight): boolean {
  const at = first.findIndex((item, index) => item !== second[index]);
  return at >= 0 && first[at]! < second[at]!;
}

/** Where to try a chunk of a sequence: everywhere if that is cheap, else spread out, with both ends among them. */
export function chunkStarts(length: number, chunk: number, most: number): number[] {
  const last = length - chunk;
  const count = Math.min(most, Math.ceil(length / chunk));
  if (count <= 1 || last === 0) return [0];
  const stride = count * chunk >= length ? chunk : last / (count - 1);
  return [...new Set([last, ...Array.from({ length: count - 1 }, (_, at) => Math.floor(at * stride))])];
}

/** Half, a quarter and so on down to 1. */
export function chunkSizes(length: number): number[] {
  const sizes: number[] = [];
  for (let size = length; size > 1; size = Math.ceil(size / 2)) sizes.push(Math.ceil(size / 2));
  return length === 1 ? [1] : sizes;
}

/** How many candidates of one kind are worth trying on an input of this many values. */
export function triesFor(values: number): number {
  return Math.max(2, Math.min(400, Math.floor(20_000 / Math.max(1, values))));
}

export class Shrinking<T> {
  best: T;
  readonly #shape: Shape<T>;
  readonly #stillFails: Oracle;
  readonly #refused = new Set<string>();
  #weight: Weight;

  constructor(shape: Shape<T>, start: T, stillFails: Oracle) {
    this.best = start;
    this.#shape = shape;
    this.#stillFails = stillFails;
    this.#weight = shape.weigh(start);
  }

  /** Takes the candidate as the best if it is strictly smaller, valid, and still fails. */
  async attempt(candidate: T): Promise<boolean> {
    const weight = this.#shape.weigh(candidate);
    const text = isLighter(weight, this.#weight) ? this.#shape.print(candidate) : undefined;
    if (text === undefined) return false;
    const key = hashOf(Buffer.from(text));
    if (this.#refused.has(key)) return false;
    if (!(await this.#stillFails(text))) {
      this.#refused.add(key);
      return false;
    }
    [this.best, this.#weight] = [candidate, weight];
    return true;
  }

  async attemptFirst(candidates: Iterable<T>): Promise<boolean> {
    for (const candidate of candidates) if (await this.attempt(candidate)) return true;
    return false;
  }

  /** Takes candidates from `propose` for as long as one of them succeeds. */
  async attemptRepeatedly(propose: (best: T) => Iterable<T>): Promise<void> {
    while (await this.attemptFirst(propose(this.best)));
  }

  /** Runs the passes until none gains. After a gain it starts again from the first, which takes the largest steps. */
  async run(passes: Pass<T>[]): Promise<T> {
    for (let at = 0; at < passes.length; ) {
      const before = this.best;
      await passes[at]!(this);
      at = this.best === before || at === 0 ? at + 1 : 0;
    }
    return this.best;
  }
}

/** Exact however large the sum, and without a BigInt for every value. */
export function totalMagnitude(values: number[]): bigint {
  let [total, partial] = [0n, 0];
  for (const value of values) {
    if (partial + Math.abs(value) > Number.MAX_SAFE_INTEGER) [total, partial] = [total + BigInt(partial), 0];
    partial += Math.abs(value);
  }
  return total + BigInt(partial);
}

import { type Domain, endsOf, type Input } from './declaration.ts';

/** A domain as a run of whole steps, so that a range and a set can be walked alike. */
export class Scale {
  readonly first: number;
  readonly last: number;
  /** The step of the value nearest to 0, which is where shrinking heads. */
  readonly simplest: number;
  readonly #values: number[] | undefined;

  constructor(domain: Domain, input: Input) {
    const values = 'values' in domain ? domain.values : undefined;
    this.#values = values;
    [this.first, this.last] = values ? [0, values.length - 1] : endsOf(domain, input);
    this.simplest = values
      ? values.reduce((best, value, step) => (Math.abs(value) <= Math.abs(values[best]!) ? step : best), 0)
      : this.clamp(0);
  }

  clamp(step: number): number {
    return Math.max(this.first, Math.min(this.last, step));
  }

  valueAt(step: number): number {
    return this.#values ? this.#values[this.clamp(step)]! : this.clamp(step);
  }

  /** For a value that is not in the domain, the step of the next lower one, or else the first. */
  stepOf(value: number): number {
    return this.clamp(this.#values ? this.#values.findLastIndex((member) => member <= value) : value);
  }

  nearest(value: number): number {
    return this.valueAt(this.stepOf(value));
  }

  /** How many steps a value is from the simplest: negative on its lower side. */
  distanceOf(value: number): number {
    return this.stepOf(value) - this.simplest;
  }

  atDistance(distance: number): number {
    return this.valueAt(this.simplest + distance);
  }

  /** Values between the simplest and this one, the boldest first. */
  simplerThan(value: number): number[] {
    return smallerDistances(this.distanceOf(value)).map((distance) => this.atDistance(distance));
  }
}

/** 0, 1, then ever nearer to `distance` by halves, as a binary search would try them. */
export function smallerDistances(distance: number): number[] {
  const distances = new Set(Math.abs(distance) > 1 ? [0, Math.sign(distance)] : []);
  for (let gap = distance; gap !== 0; gap = Math.trunc(gap / 2)) distances.add(distance - gap);
  return [...distances];
}

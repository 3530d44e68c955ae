// A decimal is held as its canonical text, and reckoned with as a whole number of its last place.
import type { Random } from '../../../generators/index.ts';
import { compact, type Int } from '../bound.ts';
import type { Scale } from './values.ts';

const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/;

/** Undefined unless the value is a decimal that needs no more places. */
export function unitsOf(value: unknown, places: number): Int | undefined {
  // A small number is written with an exponent, unless it is asked for with fixed places.
  const fixed = typeof value === 'number' && Math.abs(value) < 1e-6 ? value.toFixed(places) : undefined;
  const isExact = typeof value === 'number' ? Math.abs(value) <= Number.MAX_SAFE_INTEGER : typeof value !== 'object';
  const match = isExact && DECIMAL.exec(fixed && Number(fixed) === value ? fixed : String(value));
  if (!match) return undefined;
  const [, sign, whole, fraction = ''] = match;
  if (/[1-9]/.test(fraction.slice(places))) return undefined;
  const digits = `${sign}0${whole}${fraction.slice(0, places).padEnd(places, '0')}`;
  return digits.length <= 15 ? Number(digits) + 0 : compact(BigInt(digits));
}

export function formatUnits(units: Int, places: number): string {
  const digits = String(units < 0 ? -units : units).padStart(places + 1, '0');
  return `${units < 0 ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

export class Decimals implements Scale<string> {
  readonly count: number;
  readonly #units: Scale<Int>;
  readonly #places: number;

  constructor(units: Scale<Int>, places: number) {
    this.#units = units;
    this.#places = places;
    this.count = units.count;
  }

  get least(): string {
    return this.#text(this.#units.least);
  }

  get most(): string {
    return this.#text(this.#units.most);
  }

  at(index: number): string {
    return this.#text(this.#units.at(index));
  }

  read(word: string): string | undefined {
    const units = unitsOf(word, this.#places);
    return this.#units.allows(units) ? this.#text(units!) : undefined;
  }

  allows(value: unknown): boolean {
    return this.#units.allows(unitsOf(value, this.#places));
  }

  describe(): string {
    return `a decimal in ${this.least}..${this.most} with at most ${this.#places} place${this.#places > 1 ? 's' : ''}`;
  }

  compare(first: string, second: string): number {
    return this.#units.compare(this.#whole(first), this.#whole(second));
  }

  nearest(value: string): string {
    return this.#text(this.#units.nearest(this.#whole(value)));
  }

  draw(random: Random): string {
    return this.#text(this.#units.draw(random));
  }

  varied(random: Random): () => string {
    const draw = this.#units.varied(random);
    return () => this.#text(draw());
  }

  distanceOf(value: string): bigint {
    return this.#units.distanceOf(this.#whole(value));
  }

  atDistance(distance: bigint): string {
    return this.#text(this.#units.atDistance(distance));
  }

  magnitudeOf(value: string): Int {
    return this.#units.magnitudeOf(this.#whole(value));
  }

  #whole(value: string): Int {
    return unitsOf(value, this.#places)!;
  }

  #text(units: Int): string {
    return formatUnits(units, this.#places);
  }
}

import { array } from './grids.ts';
import type { Random } from './random.ts';

/** An integer of any size from `min` to `max`, both included. */
export function bigInteger(random: Random, min: bigint | number, max: bigint | number): bigint {
  const choices = BigInt(max) - BigInt(min) + 1n;
  if (choices < 1n) throw new RangeError(`bigInteger(${min}, ${max}) needs the smaller integer first`);
  // Forty bits more than the range has make the remainder even, with no need to draw again.
  let drawn = 0n;
  for (let bits = choices.toString(16).length * 4 + 40; bits > 0; bits -= 20)
    drawn = (drawn << 20n) | BigInt(random.int(0, 2 ** 20 - 1));
  return BigInt(min) + (drawn % choices);
}

/** The integers 1 to `length` in random order. */
export function permutation(random: Random, length: number): number[] {
  return random.shuffle(array(length, (index) => index + 1));
}

/** `count` different integers from `min` to `max`, in random order. One draw each, however few are left to choose. */
export function distinct(random: Random, count: number, min: number, max: number): number[] {
  if (count > max - min + 1) throw new RangeError(`distinct() can't find ${count} integers in ${min}..${max}`);
  // The start of a shuffle of the whole range, which stores only the places that it has changed.
  const moved = new Map<number, number>();
  return array(count, (index) => {
    const [place, other] = [min + index, random.int(min + index, max)];
    const chosen = moved.get(other) ?? other;
    moved.set(other, moved.get(place) ?? place);
    return chosen;
  });
}

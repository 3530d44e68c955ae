import { array, type Random } from 'maxn/generators';

/** Catches solutions that allow an empty stretch. Its settings are the group's `with`. */
export function allNegative(random: Random, { N }: { N: number }) {
  return { N, a: array(N, () => random.int(-100, -1)) };
}

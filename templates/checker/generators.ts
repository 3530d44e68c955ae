import { permutation, type Random } from 'maxn/generators';

/** Makes a search go through every pair. Its settings are the group's `with`. */
export function allDifferent(random: Random, { N }: { N: number }) {
  return { N, a: permutation(random, N) };
}

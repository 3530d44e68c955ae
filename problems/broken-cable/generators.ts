import type { Random } from 'maxn/generators';

/** The break is at an end or next to one, where a search that is off by one never looks. */
export function missesAnEnd(_: Random, { N, index }: { N: number; index: number }): { N: number; K: number } {
  const places = [1, N, Math.min(2, N), Math.max(1, N - 1)];
  return { N, K: places[index % places.length]! };
}

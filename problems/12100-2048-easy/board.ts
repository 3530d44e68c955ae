export type Board = number[][];
export type Input = { N: number; board: Board };

export const MOVES = 5;
export const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/**
 * Writes into `to` what a move makes of `from`, both laid out row by row.
 * Returns the largest tile that a merge made, or 0.
 */
export function slide(size: number, from: Int32Array, to: Int32Array, direction: Direction): number {
  const horizontal = direction === 'left' || direction === 'right';
  const backwards = direction === 'right' || direction === 'down';
  const along = horizontal ? 1 : size;
  const step = backwards ? -along : along;
  const nextLine = horizontal ? size : 1;
  let largest = 0;

  for (let line = 0, wall = backwards ? (size - 1) * along : 0; line < size; line++, wall += nextLine) {
    let free = wall;
    let mergeable = 0;
    const end = wall + size * step;
    for (let at = wall; at !== end; at += step) {
      const tile = from[at]!;
      if (tile === 0) continue;
      if (tile === mergeable) {
        to[free - step] = 2 * tile;
        if (2 * tile > largest) largest = 2 * tile;
        mergeable = 0;
      } else {
        to[free] = tile;
        free += step;
        mergeable = tile;
      }
    }
    for (; free !== end; free += step) to[free] = 0;
  }
  return largest;
}

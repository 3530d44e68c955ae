import { DIRECTIONS, MOVES, slide } from './board.ts';

export function solve(input: string): number {
  const [size = 0, ...tiles] = input.trim().split(/\s+/).map(Number);
  const area = size * size;
  // One board for each depth. They share a buffer, since making one costs more than a small search.
  const memory = new Int32Array((MOVES + 1) * area);
  const boards = Array.from({ length: MOVES + 1 }, (_, depth) => memory.subarray(depth * area, (depth + 1) * area));
  memory.set(tiles);

  const ceiling = largestByPairing(tiles);
  let best = Math.max(...tiles);

  function search(depth: number, largest: number): void {
    const from = boards[depth]!;
    const to = boards[depth + 1]!;
    for (const direction of DIRECTIONS) {
      // A move at most doubles the largest tile.
      if (best === ceiling || largest << (MOVES - depth) <= best) return;
      const reached = Math.max(largest, slide(size, from, to, direction));
      if (reached > best) best = reached;
      if (depth + 1 < MOVES && differ(from, to)) search(depth + 1, reached);
    }
  }

  search(0, best);
  return best;
}

/** The largest tile if any two equal tiles could always meet: the top bit of their total. */
function largestByPairing(tiles: number[]): number {
  const total = tiles.reduce((sum, tile) => sum + tile, 0);
  return 1 << (31 - Math.clz32(total));
}

function differ(a: Int32Array, b: Int32Array): boolean {
  for (let cell = 0; cell < a.length; cell++) if (a[cell] !== b[cell]) return true;
  return false;
}

import { array } from './grids.ts';
import { permutation } from './numbers.ts';
import type { Random } from './random.ts';

/** Two vertices, numbered from 1. */
export type Edge = [number, number];

export type TreeShape = 'random' | 'deep' | 'path' | 'star' | 'caterpillar' | 'broom' | 'binary';

const PARENT_OF: Record<TreeShape, (vertex: number, half: number, random: Random) => number> = {
  random: (vertex, _, random) => random.int(1, vertex - 1),
  deep: (vertex, _, random) => random.int(Math.max(1, vertex - 4), vertex - 1),
  path: (vertex) => vertex - 1,
  star: () => 1,
  caterpillar: (vertex, half, random) => (vertex <= half ? vertex - 1 : random.int(1, half)),
  broom: (vertex, half) => Math.min(vertex - 1, half),
  binary: (vertex) => Math.floor(vertex / 2),
};

export const TREE_SHAPES = Object.keys(PARENT_OF) as TreeShape[];

/** `[parent, child]` for the children 2 to `vertices` in turn. The root is 1, and a parent is less than its child. */
export function tree(random: Random, vertices: number, shape: TreeShape = 'random'): Edge[] {
  if (!TREE_SHAPES.includes(shape)) throw new RangeError(`tree() has no shape "${shape}": ${TREE_SHAPES.join(', ')}`);
  const half = Math.ceil(vertices / 2);
  return array(vertices - 1, (index) => [PARENT_OF[shape](index + 2, half, random), index + 2]);
}

/** The same graph with its vertices renumbered and its edges reordered. Undirected edges are turned at random too. */
export function relabel(random: Random, vertices: number, edges: readonly Edge[], { directed = false } = {}): Edge[] {
  const labels = permutation(random, vertices);
  return random.shuffle(edges).map(([from, to]) => {
    const [first, second] = [labels[from - 1]!, labels[to - 1]!];
    return directed || random.chance(0.5) ? [first, second] : [second, first];
  });
}

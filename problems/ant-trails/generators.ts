import { type Edge, type Random, relabel, type TreeShape, tree } from 'maxn/generators';

type Params = { N: number; index: number };
type Input = { N: number; tunnels: number[][] };

const LONGEST = 1000;
const SHAPES: TreeShape[] = ['random', 'deep', 'path', 'star', 'caterpillar', 'broom', 'binary'];

function nest(random: Random, N: number, edges: Edge[], shortest = 1): Input {
  return { N, tunnels: edges.map(([from, to]) => [from, to, random.int(shortest, LONGEST)]) };
}

/** The first chamber of a tunnel need not be the one nearer to chamber 1, nor the lower. */
export function trustsTheOrder(random: Random, { N, index }: Params): Input {
  return nest(random, N, relabel(random, N, tree(random, N, SHAPES[index % SHAPES.length])));
}

/** From about 38,000 chambers the answer passes 2^53, so a double loses its last digits too. */
export function overflows(random: Random, { N }: Params): Input {
  return nest(random, N, tree(random, N, 'path'), LONGEST - 9);
}

/** A path with chamber 1 at its end, so a search from there goes N calls deep. */
export function recursesTooDeep(random: Random, { N }: Params): Input {
  return nest(random, N, random.shuffle(tree(random, N, 'path')), LONGEST - 1);
}

export function rescansNeighbours(random: Random, { N }: Params): Input {
  return nest(random, N, tree(random, N, 'star'));
}

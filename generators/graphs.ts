import { array } from './grids.ts';
import { distinct } from './numbers.ts';
import type { Random } from './random.ts';
import { type Edge, relabel, type TreeShape, tree } from './trees.ts';

export interface GraphOptions {
  directed?: boolean;
  /** Whichever way the edges point. */
  connected?: boolean;
  /** A forest, or with `directed` a DAG. */
  acyclic?: boolean;
  /** An edge may join a vertex to itself. */
  loops?: boolean;
  /** An edge may occur more than once. */
  parallel?: boolean;
  /** Of the tree that holds a connected graph together, or that a forest is cut from. */
  shape?: TreeShape;
}

/** Numbers the edges that a graph could have: those that point up, then those that point down, then the loops. */
function possibleEdges(vertices: number, options: GraphOptions): { count: number; at(index: number): Edge } {
  const pairs = (vertices * (vertices - 1)) / 2;
  const proper = options.directed && !options.acyclic ? 2 * pairs : pairs;
  const at = (index: number): Edge => {
    if (index >= proper) return [index - proper + 1, index - proper + 1];
    const pair = index % pairs;
    let high = Math.ceil(Math.sqrt(2 * pair)) + 1;
    while ((high * (high - 1)) / 2 > pair) high--;
    const low = pair - (high * (high - 1)) / 2;
    return index < pairs ? [low + 1, high + 1] : [high + 1, low + 1];
  };
  return { count: proper + (options.loops && !options.acyclic ? vertices : 0), at };
}

/** The edges of a random graph, simple unless the options say otherwise. It never draws again, however dense. */
export function graph(random: Random, vertices: number, edges: number, options: GraphOptions = {}): Edge[] {
  const { directed, connected, acyclic, parallel, shape } = options;
  const possible = possibleEdges(vertices, options);
  const isForest = acyclic && !directed;
  const most = isForest ? Math.max(0, vertices - 1) : parallel && possible.count > 0 ? edges : possible.count;
  if (edges > most || edges < (connected ? vertices - 1 : 0))
    throw new RangeError(`no graph of this kind has ${vertices} vertices and ${edges} edges`);
  if (isForest) return relabel(random, vertices, tree(random, vertices, shape)).slice(0, edges);

  const turned = ([from, to]: Edge): Edge => (directed && !acyclic && random.chance(0.5) ? [to, from] : [from, to]);
  const spanning = connected ? tree(random, vertices, shape).map(turned) : [];
  const keyOf = ([from, to]: Edge): number => from * (vertices + 1) + to;
  const taken = new Set(parallel ? [] : spanning.map(keyOf));
  const indexes = parallel
    ? array(edges - spanning.length, () => random.int(0, possible.count - 1))
    : distinct(random, edges, 0, possible.count - 1);
  const others = indexes.map(possible.at).filter((edge) => !taken.has(keyOf(edge)));
  return relabel(random, vertices, spanning.concat(others).slice(0, edges), { directed });
}

// Weighted graphs on which the usual mistakes in finding shortest paths from the first vertex show.
// Vertices count from 1 here, and an edge points to the higher one unless it `goesBack`.
import type { Random } from '../../../../generators/index.ts';
import type { PathsFamily } from '../../patterns.ts';
import type { Graph } from '../declaration.ts';
import { keyOf } from './graph-rules.ts';

type Edge = [from: number, to: number, weight: number];

export interface Room {
  vertices: number;
  edges: number;
  least: number;
  most: number;
}

/** The part that does the harm. It uses the vertices from 1 to `last`. */
interface Core {
  edges: Edge[];
  last: number;
}

const GRID_ROWS = 10;

function goesBack({ directed, acyclic }: Graph): boolean {
  return directed && !acyclic;
}

/** How many vertices a core may have, at so many edges each, so that the others can still be joined on. */
function coreSize({ connected }: Graph, { vertices, edges }: Room, edgesEach: number): number {
  return Math.min(vertices, Math.floor(connected ? (edges - vertices) / (edgesEach - 1) : edges / edgesEach));
}

/** Many vertices in turn each shorten the way to one hub, whose many edges are gone through for every stale entry. */
function staleEntries(item: Graph, room: Room): Core {
  const { least, most } = room;
  const count = Math.floor(Math.min((coreSize(item, room, 1.5) - 2) / 2, (most - least) / 2));
  if (count < 1) return { edges: [], last: 1 };
  const hub = count + 2;
  const edges = Array.from({ length: count }, (_, at): Edge[] => [
    [1, at + 2, least + at],
    [at + 2, hub, least + 2 * (count - at)],
    [hub, hub + at + 1, most],
  ]);
  return { edges: edges.flat(), last: hub + count };
}

/** In a long, narrow grid with cheap steps across it, ways with more edges keep turning out shorter. A queue finds them late. */
function narrowGrid(item: Graph, room: Room, random: Random): Core {
  const last = Math.max(1, coreSize(item, room, goesBack(item) ? 3 : 2));
  const edges: Edge[] = [];
  for (let vertex = 1; vertex < last; vertex++) {
    if (vertex + GRID_ROWS <= last) edges.push([vertex, vertex + GRID_ROWS, random.int(room.least, room.most)]);
    if (vertex % GRID_ROWS === 0) continue;
    edges.push([vertex, vertex + 1, room.least]);
    if (goesBack(item)) edges.push([vertex + 1, vertex, room.least]);
  }
  return { edges, last };
}

const CORES: Record<PathsFamily, (item: Graph, room: Room, random: Random) => Core> = {
  longest: () => ({ edges: [], last: 1 }),
  'stale-entries': staleEntries,
  'narrow-grid': narrowGrid,
};

/** Edges that shorten little: those among the first few vertices, which go back where they can. */
function* spareEdges(item: Graph, { vertices, most }: Room): Generator<Edge, void> {
  for (const isBack of goesBack(item) ? [true, false] : [false]) {
    for (let high = 2; high <= vertices; high++)
      for (let low = 1; low < high; low++) yield isBack ? [high, low, most] : [low, high, most];
  }
}

/** The core, then a path through the other vertices at the largest weight. Undefined if so many edges don't fit that way. */
export function shortestPathGraph(item: Graph, family: PathsFamily, room: Room, random: Random): Edge[] | undefined {
  // A negative weight could close a negative cycle, which most problems rule out.
  const { edges, last } = CORES[family](item, { ...room, least: Math.min(Math.max(room.least, 0), room.most) }, random);
  for (let vertex = last; vertex < room.vertices && edges.length < room.edges; vertex++)
    edges.push([vertex, vertex + 1, room.most]);
  const taken = new Set(edges.map((edge) => keyOf(item, edge)));
  for (const edge of spareEdges(item, room)) {
    if (edges.length >= room.edges) break;
    if (!taken.has(keyOf(item, edge))) edges.push(edge);
  }
  for (let at = 0; item.parallel && at < edges.length && edges.length < room.edges; at++)
    edges.push([edges[at]![0], edges[at]![1], room.most]);
  return edges.length === room.edges ? random.shuffle(edges) : undefined;
}

// Deleting from a permutation or a graph leaves a valid input only if the labels that remain are numbered anew.
import type { Grammar } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import type { Read } from '../trace.ts';
import type { Edit } from './edit.ts';

export function labelsIn({ sites, sizes }: Grammar, input: LoggedInput): Read[] {
  return input.trace.reads.filter(
    ({ site }) => sites[site]?.boundingSite !== undefined && !sizes.some((size) => size.site === site),
  );
}

/** Gives each of these labels the number that is left for it once the `lost` numbers are gone. */
export function renumbered(
  labels: Read[],
  lost: Set<number>,
  into: (label: number) => number = (label) => label,
): Edit {
  const numbers = [...new Set([...lost, ...labels.map(({ value }) => value)])].sort((a, b) => a - b);
  const lowered = new Map<number, number>();
  let gone = 0;
  for (const number of numbers) {
    gone += Number(lost.has(number));
    lowered.set(number, number - gone);
  }
  const chosen = new Set(labels);
  return (read) => (chosen.has(read) ? String(lowered.get(into(read.value))) : undefined);
}

/** The two ends of each edge of a list. */
type Edge = [Read, Read];

/**
 * Merges the ends of some edges, and drops those that become loops or come twice. A tree stays a tree, and a
 * connected graph connected. Returns the edit of the labels, the edges that go, and the vertices that do.
 */
export function contracted(
  labels: Read[],
  edges: Edge[],
  merged: Edge[],
): { edit: Edit; dropped: Edge[]; lost: Set<number> } {
  const parents = new Map<number, number>();
  const rootOf = (label: number): number => {
    let root = label;
    while (parents.has(root)) root = parents.get(root)!;
    for (let at = label, next = parents.get(at); next !== undefined; at = next, next = parents.get(at))
      parents.set(at, root);
    return root;
  };
  for (const ends of merged) {
    const [low, high] = ends.map(({ value }) => rootOf(value)).sort((a, b) => a - b);
    if (low !== high) parents.set(high!, low!);
  }
  const seen = new Set<string>();
  const dropped = edges.filter((ends) => {
    const [low, high] = ends.map(({ value }) => rootOf(value)).sort((a, b) => a - b);
    return low === high || seen.size === seen.add(`${low} ${high}`).size;
  });
  const lost = new Set(parents.keys());
  return { edit: renumbered(labels, lost, rootOf), dropped, lost };
}

// The parts of a grammar that patterns are about.
import type { Features } from '../patterns.ts';
import { type Grammar, isSizeAt, type Pair, type Site } from './grammar.ts';
import { NONE } from './script.ts';

const MOST_MAZE_VALUES = 4;

export function isGrid({ count, lengthSite, kind }: Site): boolean {
  return count !== undefined && (kind === 'string' ? lengthSite !== undefined : count.second !== NONE);
}

/** It comes once, and names a vertex or a place. */
export function isLoneLabel(grammar: Grammar, at: number): boolean {
  const { role, boundingSite } = grammar.sites[at]!;
  return role === 'parameter' && boundingSite !== undefined && !isSizeAt(grammar, at);
}

/** Its list has one label for each vertex, such as its parent or its successor. */
export function isSuccessor({ sites, pairs }: Grammar, at: number): boolean {
  const { role, count } = sites[at]!;
  const isPaired = pairs.some(({ first, second }) => at === first || at === second);
  return role === 'label' && !isPaired && count?.second === NONE && count.scope === sites[at]!.boundingSite;
}

/** An earlier list holds the edges, so these are likelier to be queries. */
export function followsEdges(grammar: Grammar, { second }: Pair): boolean {
  const scopeOf = (site: number): number | undefined => grammar.sites[site]!.count?.scope;
  const isEdges = (at: number): boolean =>
    isSuccessor(grammar, at) || grammar.pairs.some((pair) => pair.edges && pair.second === at);
  const first = grammar.sites.findIndex((_, at) => isEdges(at));
  return first >= 0 && first < second && scopeOf(first) !== scopeOf(second);
}

export function featuresOf(grammar: Grammar): Features {
  const { sites, pairs } = grammar;
  const isMaze = ({ kind, lowerBound, upperBound }: Site): boolean =>
    kind === 'string' || upperBound - lowerBound < MOST_MAZE_VALUES;
  return {
    hasEdges: pairs.some(({ edges }) => edges) || sites.some((_, at) => isSuccessor(grammar, at)),
    hasRanges: pairs.some(({ edges }) => !edges?.isRequired),
    hasChoices: sites.some(({ role }) => role === 'choice'),
    hasStrings: sites.some(({ kind, role }) => kind === 'string' && role !== 'choice'),
    hasParameters: sites.some(
      ({ role, kind }, at) => role === 'parameter' && kind !== 'string' && !isSizeAt(grammar, at),
    ),
    hasPairsAfterEdges: pairs.some((pair) => followsEdges(grammar, pair)),
    grids: sites.filter(isGrid).map((site) => (isMaze(site) ? 'maze' : 'numbers')),
  };
}

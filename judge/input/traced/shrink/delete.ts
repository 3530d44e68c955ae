// The parts of an input that can go: items of a list with their count, rounds of a loop, and letters of a string.
import { chunksOf, triesFor } from '../../shrink-steps.ts';
import { followsEdges } from '../features.ts';
import type { Grammar, Pair, Size } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { cellsIn, type Read } from '../trace.ts';
import type { Edit } from './edit.ts';
import { contracted, labelsIn, renumbered } from './labels.ts';

const MOST_TRIES = 16;

const without = (text: string, start: number, count: number): string =>
  text.slice(0, start) + text.slice(start + count);

/** The reads of a size's sites, from one of its values up to the next. */
function governedBy(input: LoggedInput, { site, governs }: Size, counter: Read): Read[] {
  const end = input.readsOf(site).find(({ turn }) => turn > counter.turn)?.turn;
  return input.trace.reads.slice(counter.turn + 1, end).filter((read) => governs.includes(read.site));
}

/**
 * Numbers each read by the item that it is part of. A site that reads once for each item starts a list, and the
 * reads up to its next belong to that item. In a grid, the items are rows or columns.
 */
function itemsOf({ sites }: Grammar, reads: Read[], counter: Read): Map<Read, number[]> {
  const totals = new Map<number, number>();
  for (const { site } of reads) totals.set(site, (totals.get(site) ?? 0) + 1);
  const [items, seen] = [new Map<Read, number[]>(), new Map<number, number>()];
  let item: number | undefined;
  for (const read of reads) {
    const [at, total, { count }] = [seen.get(read.site) ?? 0, totals.get(read.site)!, sites[read.site]!];
    seen.set(read.site, at + 1);
    if (
      count &&
      count.second >= 0 &&
      total % counter.value === 0 &&
      [count.first, count.second].includes(counter.site)
    ) {
      const row = count.first === counter.site ? [Math.floor(at / (total / counter.value))] : [];
      items.set(read, [...row, ...(count.second === counter.site ? [at % counter.value] : [])]);
      continue;
    }
    const startsItem = count?.scope === counter.site || count?.third === counter.site;
    // A list with one item fewer, as a tree's edges are, lacks the first.
    if (startsItem && (total === counter.value || total === counter.value - 1)) item = at + counter.value - total;
    else if (startsItem && item === undefined) item = Math.floor((at * counter.value) / total);
    if (item !== undefined && (sites[read.site]!.lengthSite !== counter.site || startsItem)) items.set(read, [item]);
  }
  return items;
}

/** The labels that go up to a size's value, until that size is read again. */
function labelsUpTo(grammar: Grammar, input: LoggedInput, bound: Read): Read[] {
  const isUnder = (label: Read): boolean =>
    input.before(label, bound.site) === bound && Math.abs(label.upperBound - bound.value) <= 1;
  return labelsIn(grammar, input).filter(isUnder);
}

function* ofCount(grammar: Grammar, input: LoggedInput, size: Size, counter: Read, tries: number): Generator<Edit> {
  const reads = governedBy(input, size, counter);
  const [items, governed] = [itemsOf(grammar, reads, counter), new Set(reads)];
  const labels = labelsUpTo(grammar, input, counter);
  for (const [start, count] of chunksOf(counter.value, tries)) {
    if (counter.value - count < counter.lowerBound) continue;
    const isCut = (read: Read): boolean =>
      items.get(read)?.some((item) => item >= start && item < start + count) ?? false;
    const cut: Edit = (read) => {
      if (read === counter) return String(counter.value - count);
      if (isCut(read)) return [];
      const isAsLong = governed.has(read) && grammar.sites[read.site]!.lengthSite === counter.site;
      return isAsLong ? without(read.text, start, count) : undefined;
    };
    // A label names an item by its place, or is itself an item, as in a permutation.
    const first = labels[0] ? start + 1 + labels[0].upperBound - counter.value : 0;
    const byPlace = Array.from({ length: labels.length > 0 ? count : 0 }, (_, at) => first + at);
    const byValue = labels.filter(isCut).map(({ value }) => value);
    for (const lost of [byValue, byPlace].map((all) => new Set(all)).filter((all) => all.size === count)) {
      const renumber = renumbered(labels, lost);
      yield (read) => cut(read) ?? renumber(read);
    }
    yield cut;
  }
}

function edgesCountedBy(grammar: Grammar, { site }: Size): Pair | undefined {
  return grammar.pairs.find(
    (pair) => pair.edges && grammar.sites[pair.second]!.count?.scope === site && !followsEdges(grammar, pair),
  );
}

function* ofEdges(grammar: Grammar, input: LoggedInput, size: Size, counter: Read, tries: number): Generator<Edit> {
  const reads = governedBy(input, size, counter);
  const pair = edgesCountedBy(grammar, size);
  const edges = reads.flatMap((read): [Read, Read][] =>
    pair?.second === read.site ? [[input.before(read, pair.first)!, read]] : [],
  );
  const bounds = edges[0] ? grammar.sizes.flatMap(({ site }) => input.before(edges[0]![0], site) ?? []) : [];
  const vertices = bounds.find((bound) => Math.abs(edges[0]![0].upperBound - bound.value) <= 1);
  if (!vertices) return;
  const labels = labelsUpTo(grammar, input, vertices);
  const ofVertices = itemsOf(
    grammar,
    governedBy(input, grammar.sizes.find(({ site }) => site === vertices.site)!, vertices),
    vertices,
  );
  for (const [start, count] of chunksOf(edges.length, tries)) {
    const { edit, dropped, lost } = contracted(labels, edges, edges.slice(start, start + count));
    const lines = new Set(dropped.map(([{ line }]) => line));
    const edgeLines = new Set(edges.map(([{ line }]) => line));
    yield (read) => {
      if (read === vertices) return String(vertices.value - lost.size);
      if (read === counter) return String(counter.value - dropped.length);
      const vertex = edgeLines.has(read.line) ? undefined : ofVertices.get(read)?.[0];
      const isLost = vertex !== undefined && lost.has(vertex + edges[0]![0].lowerBound);
      return lines.has(read.line) || isLost ? [] : edit(read);
    };
  }
}

function* ofLoop(input: LoggedInput, { site, sentinel, governs }: Size, tries: number): Generator<Edit> {
  const starts = input.readsOf(site);
  for (const [start, count] of chunksOf(starts.length - 1, tries)) {
    const [first, end] = [starts[start]!, starts[start + count]!];
    if (starts.slice(start, start + count).some((read) => input.tapeTextOf(read) === sentinel)) continue;
    yield (read) => (read.turn >= first.turn && read.turn < end.turn && governs.includes(read.site) ? [] : undefined);
  }
}

function* ofLength(string: Read, tries: number): Generator<Edit> {
  const { text, lowerBound } = string;
  for (const [start, count] of chunksOf(text.length, tries))
    if (text.length - count >= Math.max(1, lowerBound))
      yield (read) => (read === string ? without(text, start, count) : undefined);
}

export function* deletions(grammar: Grammar, input: LoggedInput): Generator<Edit> {
  const tries = Math.min(MOST_TRIES, triesFor(cellsIn(input.trace)));
  // The sizes that count most come first, so that the others' turns are cheap.
  const cellsOf = ({ site, governs }: Size): number =>
    [site, ...governs].reduce((sum, one) => sum + input.trace.sites[one]!.cells, 0);
  for (const size of grammar.sizes.toSorted((a, b) => cellsOf(b) - cellsOf(a))) {
    if (size.kind === 'loop') yield* ofLoop(input, size, tries);
    for (const read of input.readsOf(size.site).slice(0, tries)) {
      const edges = size.kind === 'count' ? edgesCountedBy(grammar, size)?.edges : undefined;
      // Few edges can simply go from a tree or a connected graph, and most can from any other.
      if (edges?.isRequired) yield* ofEdges(grammar, input, size, read, tries);
      if (size.kind === 'count' || size.kind === 'range') yield* ofCount(grammar, input, size, read, tries);
      if (edges && !edges.isRequired) yield* ofEdges(grammar, input, size, read, tries);
      if (size.kind === 'length') yield* ofLength(read, tries);
    }
  }
}

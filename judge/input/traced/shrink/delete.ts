// The parts of an input that can go: items of a list with their count, rounds of a loop, and letters of a string.
import { chunksOf, triesFor } from '../../shrink-steps.ts';
import type { Grammar, Size } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { cellsIn, type Read } from '../trace.ts';
import type { Edit } from './edit.ts';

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

function* ofCount(grammar: Grammar, input: LoggedInput, size: Size, counter: Read, tries: number): Generator<Edit> {
  const reads = governedBy(input, size, counter);
  const [items, governed] = [itemsOf(grammar, reads, counter), new Set(reads)];
  for (const [start, count] of chunksOf(counter.value, tries)) {
    if (counter.value - count < counter.lowerBound) continue;
    const lessened = String(counter.value - count);
    const cut: Edit = (read) => {
      if (read === counter) return lessened;
      if (items.get(read)?.some((item) => item >= start && item < start + count)) return [];
      const isAsLong = governed.has(read) && grammar.sites[read.site]!.lengthSite === counter.site;
      return isAsLong ? without(read.text, start, count) : undefined;
    };
    // Labels name items by their place, which moves as the items before it go.
    const isLabel = (read: Read): boolean =>
      read.turn > counter.turn &&
      grammar.sites[read.site]?.role === 'label' &&
      Math.abs(read.upperBound - counter.value) <= 1;
    const first = (read: Read): number => start + 1 + read.upperBound - counter.value;
    if (input.trace.reads.some(isLabel))
      yield (read) =>
        cut(read) ??
        (isLabel(read) && read.value >= first(read)
          ? String(Math.max(first(read) - 1, read.value - count))
          : undefined);
    yield cut;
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
      if (size.kind === 'count' || size.kind === 'range') yield* ofCount(grammar, input, size, read, tries);
      if (size.kind === 'length') yield* ofLength(read, tries);
    }
  }
}

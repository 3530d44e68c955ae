// Passes that make the values in arrays and grids simpler.
import { type Collection, collectionsOf, type Declaration, type Input } from '../declaration.ts';
import { Scale, smallerDistances } from '../scale.ts';
import { freeIntegers } from '../sizes.ts';
import { cellsOf, mapCells } from './delete.ts';
import { chunkSizes, chunkStarts, type Shrinking, triesFor } from './shrinking.ts';

type Rule = (distance: number) => number;

/** Ways to lower every value at once that keep much of how the values relate. */
function rulesFor(distances: number[]): Rule[] {
  const distinct = [...new Set(distances.map(Math.abs))].sort((a, b) => a - b);
  const ranks = new Map(distinct.map((distance, rank) => [distance, rank + (distinct[0] === 0 ? 0 : 1)]));
  const median = distinct[distinct.length >> 1] ?? 0;
  return [
    () => 0,
    (distance) => Math.min(distance, 1),
    (distance) => (distance > median ? 1 : 0),
    (distance) => ranks.get(distance)!,
    (distance) => Math.floor(distance / 2),
    (distance) => Math.ceil(distance / 2),
  ];
}

function distancesIn(input: Input, item: Collection): number[] {
  const scale = new Scale(item.each, input);
  return cellsOf(input, item).map((value) => scale.distanceOf(value));
}

function applying(rule: Rule, input: Input, item: Collection): Input {
  const scale = new Scale(item.each, input);
  return mapCells(input, item, (value) => {
    const distance = scale.distanceOf(value);
    return scale.atDistance(Math.sign(distance) * rule(Math.abs(distance)));
  });
}

export async function lowerAllAtOnce(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  await shrinking.attemptRepeatedly(function* (input) {
    for (const rule of rulesFor(distancesIn(input, item))) yield applying(rule, input, item);
  });
  // Shifting keeps differences. In a set of powers of two it halves every tile, with the least vanishing or staying.
  for (const floor of [0, 1]) {
    const start = shrinking.best;
    const furthest = distancesIn(start, item).reduce((most, distance) => Math.max(most, Math.abs(distance)), 0);
    const shifted = (to: number): Input =>
      applying((distance) => Math.max(floor, distance - furthest + to), start, item);
    await searchDown(furthest, (to) => shrinking.attempt(shifted(to)));
  }
}

/** Sets runs of cells to the simplest value: long runs first, single cells last. */
export async function clearChunks(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  const simplest = new Scale(item.each, shrinking.best).atDistance(0);
  const remaining = (): number[] =>
    cellsOf(shrinking.best, item).flatMap((value, at) => (value === simplest ? [] : [at]));
  const tries = triesFor(cellsOf(shrinking.best, item).length);
  for (const size of chunkSizes(remaining().length)) {
    const places = remaining();
    if (size > places.length) continue;
    for (const start of chunkStarts(places.length, size, Math.max(4, tries))) {
      const [from, to] = [places[start]!, places[start + size - 1]!];
      await shrinking.attempt(
        mapCells(shrinking.best, item, (value, at) => (at >= from && at <= to ? simplest : value)),
      );
    }
  }
}

/** Equal values often matter only in being equal, and lowering one of them alone would break that. */
export async function lowerEqualValues(
  shrinking: Shrinking<Input>,
  item: Collection,
  declaration: Declaration,
): Promise<void> {
  const scale = new Scale(item.each, shrinking.best);
  const cells = cellsOf(shrinking.best, item);
  const integers = freeIntegers(declaration);
  const distinct = [...new Set(cells)].sort((a, b) => Math.abs(a) - Math.abs(b));
  for (const original of distinct.slice(0, triesFor(cells.length))) {
    const start = shrinking.best;
    const everywhere = (value: number): Input => {
      const swap = (old: number): number => (old === original ? value : old);
      const changed = { ...start, ...Object.fromEntries(integers.map((name) => [name, swap(start[name] as number)])) };
      return collectionsOf(declaration).reduce((input, other) => mapCells(input, other, swap), changed);
    };
    await searchDown(scale.distanceOf(original), (distance) =>
      shrinking.attempt(everywhere(scale.atDistance(distance))),
    );
  }
}

export async function lowerSingleValues(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  const scale = new Scale(item.each, shrinking.best);
  const cells = cellsOf(shrinking.best, item);
  const places = cells.flatMap((value, at) => (scale.distanceOf(value) === 0 ? [] : [at]));
  for (const place of places.slice(0, Math.max(8, triesFor(cells.length)))) {
    const lowered = (distance: number): Input =>
      mapCells(shrinking.best, item, (old, at) => (at === place ? scale.atDistance(distance) : old));
    await searchDown(scale.distanceOf(cells[place]!), (distance) => shrinking.attempt(lowered(distance)));
  }
}

/** Finds a small number for which `works` holds, given that it holds for `start`. */
export async function searchDown(start: number, works: (distance: number) => Promise<boolean>): Promise<void> {
  let [failed, good] = [0, start];
  for (const distance of smallerDistances(start)) {
    if (await works(distance)) {
      good = distance;
      break;
    }
    failed = distance;
  }
  while (Math.abs(good - failed) > 1) {
    const middle = failed + Math.trunc((good - failed) / 2);
    if (await works(middle)) good = middle;
    else failed = middle;
  }
}

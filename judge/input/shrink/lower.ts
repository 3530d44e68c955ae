// Passes that make the values in arrays and grids simpler.
import type { Collection, Input } from '../declaration.ts';
import { Scale, smallerDistances } from '../scale.ts';
import { cellsOf, mapCells } from './delete.ts';
import { chunkSizes, chunkStarts, type Shrinking, triesFor } from './shrinking.ts';

type Rule = (distance: number) => number;

/** Ways to lower every value at once that keep much of how the values relate. */
function rulesFor(distances: number[]): Rule[] {
  const distinct = [...new Set(distances.map(Math.abs))].sort((a, b) => a - b);
  const ranks = new Map(distinct.map((distance, rank) => [distance, rank + (distinct[0] === 0 ? 0 : 1)]));
  const [least = 0, median = 0] = [distinct.find((distance) => distance > 0), distinct[distinct.length >> 1]];
  return [
    () => 0,
    (distance) => Math.min(distance, 1),
    (distance) => (distance > median ? 1 : 0),
    (distance) => ranks.get(distance)!,
    (distance) => Math.floor(distance / 2),
    (distance) => Math.ceil(distance / 2),
    // In a set of powers of two, these halve every tile: as often as all can bear, or once.
    (distance) => Math.max(0, distance - least + 1),
    (distance) => Math.max(0, distance - 1),
    (distance) => (distance > 1 ? distance - 1 : distance),
  ];
}

export function lowerAllAtOnce(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  return shrinking.attemptRepeatedly(function* (input) {
    const scale = new Scale(item.each, input);
    const distances = cellsOf(input, item).map((value) => scale.distanceOf(value));
    for (const rule of rulesFor(distances)) {
      yield mapCells(input, item, (_, at) =>
        scale.atDistance(Math.sign(distances[at]!) * rule(Math.abs(distances[at]!))),
      );
    }
  });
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
export async function lowerEqualValues(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  const scale = new Scale(item.each, shrinking.best);
  const cells = cellsOf(shrinking.best, item);
  const distinct = [...new Set(cells)].sort((a, b) => Math.abs(a) - Math.abs(b));
  for (const original of distinct.slice(0, triesFor(cells.length))) {
    const before = cellsOf(shrinking.best, item);
    await lowerCells(shrinking, item, scale, original, (at) => before[at] === original);
  }
}

export async function lowerSingleValues(shrinking: Shrinking<Input>, item: Collection): Promise<void> {
  const scale = new Scale(item.each, shrinking.best);
  const cells = cellsOf(shrinking.best, item);
  const places = cells.flatMap((value, at) => (scale.distanceOf(value) === 0 ? [] : [at]));
  for (const place of places.slice(0, Math.max(8, triesFor(cells.length)))) {
    await lowerCells(shrinking, item, scale, cells[place]!, (at) => at === place);
  }
}

/** Lowers cells that hold one value as far as they will go, by a binary search on the distance. */
async function lowerCells(
  shrinking: Shrinking<Input>,
  item: Collection,
  scale: Scale,
  value: number,
  isChosen: (at: number) => boolean,
): Promise<void> {
  const works = (distance: number): Promise<boolean> =>
    shrinking.attempt(mapCells(shrinking.best, item, (old, at) => (isChosen(at) ? scale.atDistance(distance) : old)));
  await searchDown(scale.distanceOf(value), works);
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

// Small and large changes to an input that keep its sizes, for the search for slow inputs.
import type { Random } from '../../generators/index.ts';
import { type Collection, collectionsOf, type Declaration, type Input, resolve, scalarsOf } from './declaration.ts';
import { Scale } from './scale.ts';
import { cellsOf, mapCells, mend } from './shrink/delete.ts';
import { sizeNames } from './sizes.ts';
import { anyMagnitude, variedInput } from './varied.ts';

interface Scene {
  random: Random;
  scale: Scale;
  cells: number[];
  /** The cells of an unrelated input of the same sizes. */
  fresh(): number[];
}

/** Says which cells change. */
type Choice = (scene: Scene, width: number) => (at: number) => boolean;

/** Gives a chosen cell its new value. */
type Change = (scene: Scene) => (value: number, at: number) => number;

const scattered: Choice = ({ random, cells }) => {
  const places = new Set(
    Array.from({ length: 1 + anyMagnitude(random, cells.length >> 2) }, () => random.int(0, cells.length - 1)),
  );
  return (at) => places.has(at);
};

const block: Choice = ({ random, cells }, width) => {
  const span = (length: number): [number, number] => {
    const size = 1 + anyMagnitude(random, length - 1);
    const start = random.int(0, length - size);
    return [start, start + size];
  };
  const [[top, bottom], [left, right]] = [span(cells.length / width), span(width)];
  return (at) => at >= top * width && at < bottom * width && at % width >= left && at % width < right;
};

const equalValues: Choice = ({ random, cells }) => {
  const value = random.pick(cells);
  return (at) => cells[at] === value;
};

const everything: Choice = () => () => true;

const CHOICES = [scattered, scattered, scattered, block, block, equalValues, everything];

const CHANGES: Change[] = [
  ({ random, scale }) =>
    () =>
      scale.valueAt(random.int(scale.first, scale.last)),
  ({ random, cells }) =>
    () =>
      random.pick(cells),
  ({ random, scale, cells }) => {
    const value = random.pick([scale.valueAt(scale.first), scale.valueAt(scale.last), random.pick(cells)]);
    return () => value;
  },
  ({ random, scale }) => {
    const shift = random.pick([-1, 1]) * (1 + anyMagnitude(random, Math.floor((scale.last - scale.first) / 4)));
    return (value) => scale.valueAt(scale.stepOf(value) + shift);
  },
  ({ random, cells }) => {
    const offset = 1 + anyMagnitude(random, cells.length - 1);
    return (_, at) => cells[(at + offset) % cells.length]!;
  },
  ({ random, cells }) => {
    const sorted = cells.toSorted(random.chance(0.5) ? (a, b) => a - b : (a, b) => b - a);
    return (_, at) => sorted[at]!;
  },
  ({ fresh }) => {
    const others = fresh();
    return (_, at) => others[at]!;
  },
];

/** Some changes are leaps, since the slowest inputs are often no small steps away from any family. */
const LEAP_SHARE = 0.12;

/** A few neighbouring values, with one or two outliers. A bound taken from the outlier then prunes nothing. */
const needleInHaystack: Change = ({ random, scale, cells }) => {
  const [near, far] = random.chance(0.7) ? [scale.first, scale.last] : [scale.last, scale.first];
  const inwards = Math.sign(far - near);
  const [margin, width] = [random.int(0, 1), random.int(1, 4)];
  const needles = [random.int(0, cells.length - 1), random.int(0, 2 * cells.length)];
  return (_, at) => scale.valueAt(needles.includes(at) ? far : near + inwards * (margin + random.int(0, width)));
};

function mutateCells(declaration: Declaration, input: Input, item: Collection, random: Random): Input {
  const fresh = (): number[] => cellsOf(variedInput(declaration, random, integersOf(declaration, input)), item);
  const scene = { random, scale: new Scale(item.each, input), cells: cellsOf(input, item), fresh };
  if (scene.cells.length === 0) return input;
  if (random.chance(LEAP_SHARE)) return mapCells(input, item, needleInHaystack(scene));
  const isChosen = random.pick(CHOICES)(
    scene,
    item.kind === 'grid' ? resolve(item.columns, input) : scene.cells.length,
  );
  const change = random.pick(CHANGES)(scene);
  return mapCells(input, item, (value, at) => (isChosen(at) ? change(value, at) : value));
}

function integersOf(declaration: Declaration, input: Input): Record<string, number> {
  return Object.fromEntries(scalarsOf(declaration).map(({ name }) => [name, input[name] as number]));
}

/** A changed copy, which has yet to be validated. */
export function mutate(declaration: Declaration, input: Input, random: Random): Input {
  const collections = collectionsOf(declaration);
  // Where nothing has a size, the integers are all that there is to change.
  const free = scalarsOf(declaration).filter(
    ({ name }) => collections.length === 0 || !sizeNames(declaration).includes(name),
  );
  if (collections.length > 0 && (free.length === 0 || random.chance(0.8)))
    return mutateCells(declaration, input, random.pick(collections), random);
  const { name, domain } = random.pick(free);
  const scale = new Scale(domain, input);
  const step =
    scale.stepOf(input[name] as number) + random.pick([-1, 1]) * (1 + anyMagnitude(random, scale.last - scale.first));
  return mend(declaration, { ...input, [name]: scale.valueAt(step) });
}

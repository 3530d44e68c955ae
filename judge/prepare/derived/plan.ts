// Which inputs are derived from an input model. The same plan serves a declaration and a validator.
import { Random } from '../../../generators/index.ts';
import type { InputModel, Pattern, SizeSpace, Sizes } from '../../input/model.ts';
import { inputModelOf } from '../../input/open.ts';
import type { Problem } from '../../problem/problem.ts';

export const DERIVED_GROUP = 'derived';

export function isDerivedName({ derivesTests }: Problem, test: string): boolean {
  return derivesTests === true && test.split('/')[0] === DERIVED_GROUP;
}

export interface Family {
  name: string;
  sizes: Sizes;
  pattern: Pattern;
  /** It is worth a try at smaller sizes if the reference can't cope with it. */
  isLarge?: boolean;
  /** Set where it is drawn from a subtask's narrower input. */
  model?: InputModel;
}

const MOST_FAMILIES = 24;
const LEAST_FAMILIES = 12;

/** The max-N inputs hold about this many values in all, so a problem with huge ones gets only a few. */
const MAX_N = { cells: 12_000_000, least: 3 };
const MOST_PER_SUBTASK = 12;
const SMALL_CELLS = 100;
const MOST_THIN = 4;
const STEPS = 2 ** 20;

function mapSizes(sizes: Sizes, change: (size: number, name: string) => number): Sizes {
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, change(size, name)]));
}

/** These sizes scaled down together, to an input with about this share of their values. */
export function scaledDown(space: SizeSpace, sizes: Sizes, share: number): Sizes {
  const scaled = (factor: number): Sizes =>
    space.settle(mapSizes(sizes, (size) => Math.max(Math.min(size, 2), Math.floor(size * factor))));
  const cells = space.cellsOf(sizes);
  if (cells <= space.cellsOf(scaled(0))) return scaled(share);
  let [low, high] = [0, STEPS];
  while (high - low > 1) {
    const middle = (low + high) / 2;
    if (space.cellsOf(scaled(middle / STEPS)) <= cells * share) low = middle;
    else high = middle;
  }
  return scaled(low / STEPS);
}

/** For each subtask with rules of its own, inputs at its own bounds. */
export function planSubtasks({ subtasks = [] }: Problem): Family[] {
  return subtasks.flatMap(({ name, declaration }) => {
    if (!declaration) return [];
    const model = inputModelOf({ declaration });
    const [smallest, ...others] = planDerived(model, model.sizes!);
    const families = [smallest!, ...others.filter(({ isLarge }) => isLarge).slice(0, MOST_PER_SUBTASK)];
    return families.map((family) => ({ ...family, name: `subtask-${name}/${family.name}`, model }));
  });
}

/** The smallest come first, since the first failure is the one that is shown. */
export function planDerived({ patterns }: InputModel, space: SizeSpace): Family[] {
  const { smallest, largest, thinnest } = space;
  const cells = space.cellsOf(largest);
  const hasStrings = patterns.includes('periodic');
  const names = Object.keys(largest);
  const below: Family[] = [
    { name: 'smallest', sizes: smallest, pattern: 'least' },
    { name: 'small', sizes: scaledDown(space, largest, Math.min(0.01, SMALL_CELLS / cells)), pattern: 'uniform' },
    { name: 'medium', sizes: scaledDown(space, largest, 0.1), pattern: 'uniform' },
  ];
  const atMax = patterns
    .slice(0, Math.max(MAX_N.least, Math.floor(MAX_N.cells / cells)))
    .map((pattern) => ({ name: `max-${pattern}`, sizes: largest, pattern, isLarge: true }));
  const thin = thinnest.slice(0, MOST_THIN).map((sizes, at): Family => {
    const name = `only-${names[at]!.replace(/^len\(|[|)]/g, '')}`;
    return { name, sizes, pattern: hasStrings ? 'halves' : 'uniform', isLarge: true };
  });
  // A naive search is slowest for a word that is half as long as its text, and nearly matches everywhere.
  const halved = space.settle(mapSizes(largest, (size, name) => (name === names.at(-1) ? Math.ceil(size / 2) : size)));
  const repeats: Family[] =
    hasStrings && names.length > 1 ? [{ name: 'repeats', sizes: halved, pattern: 'smallest' }] : [];

  // Where the sizes are the whole input, patterns change nothing, and other sizes have to give the variety.
  const random = new Random(DERIVED_GROUP);
  const isAllSizes = names.length > 0 && cells <= names.length;
  const anySize = (size: number, name: string): number =>
    smallest[name]! + Math.floor(random.float() * (size - smallest[name]!));
  const others = Array.from(
    { length: isAllSizes ? LEAST_FAMILIES - below.length - thin.length : 0 },
    (_, at): Family => {
      const sizes = space.settle(mapSizes(largest, at === 0 ? (size) => size - 1 : anySize));
      return { name: at === 0 ? 'below-max' : `random-${at}`, sizes, pattern: 'uniform' };
    },
  );
  return [...below, ...others, ...(isAllSizes ? atMax.slice(0, 1) : atMax), ...thin, ...repeats].slice(
    0,
    MOST_FAMILIES,
  );
}

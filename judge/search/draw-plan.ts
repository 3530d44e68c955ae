// Decides what input number i of a stress run is, from the seed and i alone.
import { Random } from '../../generators/index.ts';
import type { SizeSpace, Sizes } from '../input/model.ts';
import { type Draw, mixed, type Recipe } from '../problem/recipe.ts';

/** A generator, and what a trial of it showed. */
export interface GeneratorProfile {
  recipe: Recipe;
  /** How many indexes the spec uses it with. */
  count: number;
  /** The cells of its input under its own settings. */
  ownCells: number;
  /** The fewest that it makes when given other sizes, if it takes any. */
  leastCells: number | undefined;
}

/** Most inputs have at most this many cells. Each level above is 4 times as large and as rare, so all cost alike. */
const BASE_CELLS = 48;
const RAMP_INPUTS = 64;

/** A kind of large input: its first turn, and how many cells it may add to the average input from then on. */
type Schedule = { first: number; cellsPerInput: number };
const LOPSIDED: Schedule = { first: 100, cellsPerInput: 6 };
const MAX_N: Schedule = { first: 255, cellsPerInput: 32 };
const FIXED_SIZE: Schedule = { first: 40, cellsPerInput: 16 };
const LEAST_PERIOD = 64;

function isDue(i: number, { first, cellsPerInput }: Schedule, cells: number): boolean {
  return i >= first && (i - first) % Math.max(LEAST_PERIOD, Math.ceil(cells / cellsPerInput)) === 0;
}

export class DrawPlan {
  readonly #seed: string;
  readonly #generators: GeneratorProfile[];
  readonly #space: SizeSpace | undefined;
  /** Generators that make only large inputs, smallest first. They have fixed turns, or they would hardly ever run. */
  readonly #fixedSize: GeneratorProfile[];
  readonly #cells: { least: number; most: number; thinnest: number[] };
  readonly #isTraced: boolean;

  /** A traced model knows less of what makes an input telling than a declaration does, so generators get more turns. */
  constructor(seed: string, space: SizeSpace | undefined, generators: GeneratorProfile[], isTraced = false) {
    this.#isTraced = isTraced;
    this.#seed = seed;
    this.#generators = generators;
    this.#space = space;
    const cellsOf = (sizes: Sizes | undefined): number => (sizes ? this.#space!.cellsOf(sizes) : 0);
    const { smallest, largest, thinnest = [] } = this.#space ?? {};
    this.#cells = { least: cellsOf(smallest), most: cellsOf(largest), thinnest: thinnest.map(cellsOf) };
    const isFixedSize = ({ ownCells, leastCells = ownCells }: GeneratorProfile): boolean =>
      Number.isFinite(ownCells) && leastCells > 4 * BASE_CELLS;
    this.#fixedSize = generators.filter(isFixedSize).sort((a, b) => a.ownCells - b.ownCells);
  }

  drawAt(i: number): Draw {
    const seed = mixed(`${this.#seed}/${i}`);
    const random = new Random(`${seed}/plan`);
    const sizes = this.#scheduledSizes(random, i);
    // The first of the largest comes from the declaration, which is quick: a short run would be spent waiting for a generator.
    if (sizes && i === MAX_N.first) return { seed, index: 0, sizes };
    if (sizes) return this.#draw(random, seed, this.#space!.cellsOf(sizes), sizes, true);

    const due = this.#fixedSize.find(({ ownCells }, at) => isDue(i - at, FIXED_SIZE, ownCells));
    if (due) return { seed, index: random.int(0, due.count - 1), recipe: due.recipe };

    const { least } = this.#cells;
    const base = Math.max(BASE_CELLS, 2 * least);
    let cells = Math.min(base, least + Math.ceil(((i + 1) * (base - least)) / RAMP_INPUTS));
    for (let unlocked = RAMP_INPUTS; i >= unlocked && random.chance(cells === base ? 1 / 16 : 1 / 4); unlocked *= 2)
      cells *= 4;
    return this.#draw(random, seed, cells, this.#space?.within(random, cells, cells > base), false);
  }

  /** Inputs with fewer cells than a counterexample, for round number `round` of looking for a smaller one. */
  smallerDrawAt(round: number, i: number, thanCells: number): Draw {
    const seed = mixed(`${this.#seed}/smaller/${round}/${i}`);
    const random = new Random(`${seed}/plan`);
    return this.#draw(
      random,
      seed,
      thanCells - 1,
      this.#space?.within(random, thanCells - 1, random.chance(0.6)),
      false,
    );
  }

  /** The largest and the most lopsided inputs have fixed turns: an early one, and then as often as their size allows. */
  #scheduledSizes(random: Random, i: number): Sizes | undefined {
    const space = this.#space;
    if (!space) return undefined;
    if (isDue(i, MAX_N, this.#cells.most)) return space.largest;
    for (const [at, thinnest] of space.thinnest.entries()) {
      if (isDue(i - at, LOPSIDED, this.#cells.thinnest[at]!)) return space.near(random, thinnest);
    }
    return undefined;
  }

  #draw(random: Random, seed: string, cells: number, sizes: Sizes | undefined, sizesMatter: boolean): Draw {
    const resizable = sizes
      ? this.#generators.filter(({ leastCells }) => leastCells !== undefined && leastCells <= cells)
      : [];
    const fitting = sizesMatter ? [] : this.#generators.filter(({ ownCells }) => ownCells <= cells);
    const from = (generators: GeneratorProfile[]): Draw => {
      const { recipe, count } = random.pick(generators);
      return { seed, index: random.int(0, count - 1), recipe };
    };
    if (!sizes || (this.#isTraced && !sizesMatter && this.#generators.length > 0 && random.chance(0.5))) {
      const smallest = Math.min(...this.#generators.map(({ ownCells }) => ownCells));
      return from(this.#generators.filter(({ ownCells }) => ownCells <= Math.max(cells, 4 * smallest)));
    }
    // Generators aim at known mistakes and cost several times as much, so the declaration draws three inputs in four.
    const kind = random.int(1, 16);
    if (kind <= 3 && resizable.length > 0) return { ...from(resizable), sizes };
    return kind === 4 && fitting.length > 0 ? from(fitting) : { seed, index: 0, sizes };
  }
}

// How a solution's time grows: runs at rising sizes, all scaled together, on the generator of its worst family.
import type { Pattern, SizeSpace, Sizes } from '../../input/model.ts';
import type { BenchResult, Rung } from '../../model/bench-record.ts';
import { fitGrowth } from '../../model/growth.ts';
import { typicalMs } from '../../model/statistics.ts';
import { planTests } from '../../prepare/plan.ts';
import type { ValidInput } from '../../prepare/test.ts';
import { type Test, testOf } from '../../prepare/test.ts';
import { judgesNewInputs } from '../../problem/problem.ts';
import { RANDOM, type Recipe, resize } from '../../problem/recipe.ts';
import { answerOrSkip } from '../case-maker.ts';
import { Series, type TimedSolution } from './series.ts';

export type Growth = Pick<BenchResult, 'growth' | 'growthNote' | 'ladder' | 'timeout'>;

const STEP = Math.SQRT2;
const REPEATS = 12;
const REPEATED_RUNGS = 6;
const REFINEMENTS = 4;

/** The next rung is taken to cost this many times the last, until the ladder itself shows more. */
const USUAL_RISE = 2;

const MOST_HELD = 3;

/**
 * The sizes that rise, as they are at the top, and those that stay. Under a total either the cases grow or their
 * number does, as in the worst test: both together would make a linear solution look quadratic.
 */
function scalingOf(space: SizeSpace, { sizes: worst, derived }: Test): { rising: Sizes; held: Sizes } {
  const { caseCounts } = space;
  // A derived family may keep some sizes small on purpose.
  const largest = derived && worst ? worst : space.largest;
  const small = derived ? Object.keys(largest).filter((name) => largest[name]! <= MOST_HELD) : [];
  const counts = [...caseCounts, ...small];
  const only = (sizes: Sizes, areCounts: boolean): Sizes =>
    Object.fromEntries(
      Object.entries(sizes).filter(([name]) => name in space.largest && counts.includes(name) === areCounts),
    );
  const most = (areCounts: boolean): number => Math.max(...Object.values(only(worst ?? largest, areCounts)));
  return worst && most(true) > most(false)
    ? { rising: only(worst, true), held: only(worst, false) }
    : { rising: only(largest, false), held: only(largest, true) };
}

class Ladder {
  readonly rungs: { sizes: Sizes; size: number; series: Series }[] = [];
  readonly #timed: TimedSolution;
  readonly #space: SizeSpace;
  readonly #family: { recipe: Recipe; seed: string; index: number };
  readonly #pattern: Pattern | undefined;
  readonly #scaling: ReturnType<typeof scalingOf>;
  readonly #deadlineMs: number;
  /** What it took to make and answer the last input. */
  #makingMs = 0;
  readonly top: number;
  readonly bottom: number;

  constructor(timed: TimedSolution, space: SizeSpace, family: Test, deadlineMs: number) {
    this.#timed = timed;
    this.#space = space;
    this.#deadlineMs = deadlineMs;
    const planned = planTests(timed.prepared.problem).find(({ name }) => name === family.name);
    this.#family = planned && 'recipe' in planned ? planned : { recipe: RANDOM, seed: 'ladder', index: 0 };
    this.#pattern = family.derived?.pattern;
    this.#scaling = scalingOf(space, family);
    this.top = this.#largestOf(this.#scaling.rising);
    this.bottom = Math.max(1, this.#largestOf(this.#space.smallest));
  }

  get measured(): Rung[] {
    const rungs = this.rungs.map(({ size, sizes, series }) => ({
      size,
      sizes,
      cpuMs: Number(typicalMs(series.samplesMs).toFixed(3)),
      stopped: series.stopped,
    }));
    return rungs.sort((a, b) => a.size - b.size);
  }

  /** True if it went all the way, to the top or past the limit. */
  async climb(): Promise<boolean> {
    const sizes = new Set([this.bottom]);
    for (let steps = Math.floor(Math.log(this.top / this.bottom) / Math.log(STEP)); steps >= 0; steps--)
      sizes.add(Math.round(this.top / STEP ** steps));
    for (const size of sizes) {
      const [last = 0, before = last] = this.rungs
        .slice(-2)
        .map(({ series }) => series.costMs)
        .reverse();
      const runMs = Math.min(last * Math.max(USUAL_RISE, last / before || 0), this.#limitMs);
      if (!this.#hasTimeFor(USUAL_RISE * this.#makingMs + runMs)) return false;
      const series = await this.#measure(size);
      if (!series && !this.#hasTimeFor(0)) return false;
      if (series && (!this.#fits(series) || this.#timed.failed)) break;
    }
    return true;
  }

  /** The first rung is the start-up that comes off all the others, and the top ones are fitted. */
  async repeat(): Promise<void> {
    const telling = new Set([this.rungs[0]!, ...this.rungs.slice(-REPEATED_RUNGS)].map(({ series }) => series));
    for (let round = 0; round < REPEATS; round++) {
      for (const series of telling)
        if (series.canRepeat && this.#fits(series) && this.#hasTimeFor(series.costMs))
          await series.runOnce(this.#deadlineMs);
    }
  }

  /** Narrows down the largest size within the limit. */
  async refine(): Promise<void> {
    for (let step = 0; step < REFINEMENTS && this.#hasTimeFor(this.#makingMs + 1.5 * this.#limitMs); step++) {
      const sizesThat = (fit: boolean): number[] =>
        this.rungs.flatMap(({ size, series }) => (this.#fits(series) === fit ? [size] : []));
      const [low, high] = [Math.max(0, ...sizesThat(true)), Math.min(this.top, ...sizesThat(false))];
      if (low === 0 || high - low <= Math.max(1, low / 20)) return;
      await this.#measure(Math.round((low + high) / 2));
    }
  }

  get #limitMs(): number {
    return this.#timed.solution.runner.limits.timeMs;
  }

  #largestOf(sizes: Sizes): number {
    return Math.max(...Object.keys(this.#scaling.rising).flatMap((name) => sizes[name] ?? []));
  }

  #fits(series: Series): boolean {
    return !series.stopped && series.fastestMs <= this.#limitMs;
  }

  #hasTimeFor(costMs: number): boolean {
    return performance.now() + costMs <= this.#deadlineMs;
  }

  async #measure(size: number): Promise<Series | undefined> {
    const startedMs = performance.now();
    const scaled = Object.entries(this.#scaling.rising).map(([name, most]) => [
      name,
      Math.round((most * size) / this.top),
    ]);
    const made = await this.#generate(this.#space.settle({ ...this.#scaling.held, ...Object.fromEntries(scaled) }));
    const reached = this.#largestOf(made?.sizes ?? {});
    if (!made || this.rungs.some((rung) => rung.size === reached)) return undefined;
    const name = `ladder/${reached}`;
    const answers = await this.#timed.prepared.answers();
    const answered = await answerOrSkip(answers, made, `the input ${name}`);
    // The first input also waits for the problem's code to load.
    if (this.rungs.length > 0) this.#makingMs = performance.now() - startedMs;
    if (!answered) return undefined;
    const series = new Series(this.#timed, testOf(answered, name));
    await series.runOnce(this.#deadlineMs);
    if (series.doubt || series.runs === 0) return undefined;
    this.rungs.push({ size: reached, sizes: made.sizes!, series });
    return series;
  }

  /** The family's generator may not take other sizes, and the predicate may refuse some altogether. */
  async #generate(sizes: Sizes): Promise<ValidInput | undefined> {
    const { recipe, seed, index } = this.#family;
    const inputs = await this.#timed.prepared.inputs();
    if (this.#pattern)
      return inputs.drawAtSizes({ seed, index, sizes, pattern: this.#pattern }, 'the ladder').catch(() => undefined);
    for (const tried of new Set([recipe, RANDOM])) {
      const made = await (tried.isProgram || tried.generator === 'random'
        ? inputs.generate(resize(tried, sizes), seed, index, 'the ladder').catch(() => undefined)
        : inputs.drawAtSizes({ recipe: tried, sizes, seed, index }, 'the ladder'));
      if (made && Object.entries(made.sizes!).every(([name, size]) => size === (sizes[name] ?? size))) return made;
    }
    return undefined;
  }
}

export function noGrowth(growthNote: string): Growth {
  return { growth: null, growthNote, ladder: [], timeout: null };
}

/** `isTooSlow` says that the solution passes the time limit on `family`. */
export async function measureGrowth(
  timed: TimedSolution,
  family: Test,
  isTooSlow: boolean,
  deadlineMs: number,
): Promise<Growth> {
  const { prepared, solution } = timed;
  const { model, whyUntraced } = await prepared.inputModel();
  const space = model.sizes;
  if (!space || !judgesNewInputs(prepared.problem))
    return noGrowth(whyUntraced ?? 'it needs a declared input or a testlib validator, and a reference');
  if (Object.keys(space.largest).length === 0) return noGrowth('the input has no sizes');
  const ladder = new Ladder(timed, space, family, deadlineMs);
  const isWhole = await ladder.climb();
  if (ladder.rungs.length === 0) return noGrowth('no time was left for it');
  await ladder.repeat();
  // Fitted before refining, whose rungs lie too close together to show a slope.
  const fit = fitGrowth(ladder.measured);
  if (isTooSlow) await ladder.refine();

  const rungs = ladder.measured;
  const fitting = rungs.findLast(({ stopped, cpuMs }) => !stopped && cpuMs <= solution.runner.limits.timeMs);
  const whyNot = !isWhole
    ? 'too little time was left for it'
    : isTooSlow
      ? 'too few sizes finished to tell'
      : 'too fast to tell';
  return {
    growth: fit ? { exponent: Number(fit.exponent.toFixed(2)) } : null,
    growthNote: fit ? null : whyNot,
    ladder: rungs,
    timeout: isTooSlow
      ? {
          largestFitting: fitting?.sizes ?? null,
          projectedMs: fit ? Number(fit.project(ladder.top).toPrecision(2)) : null,
        }
      : null,
  };
}

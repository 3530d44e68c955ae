// Searches for the slowest valid input: starts from the worst families, mutates, and keeps what is slower.
import { setImmediate } from 'node:timers/promises';
import { Random } from '../../generators/index.ts';
import { bytesOf } from '../files/content.ts';
import { InvalidInput, type ParsedInput } from '../input/model.ts';
import { textAsBytes } from '../input/printer.ts';
import { diagnose } from '../languages/diagnose.ts';
import { usedMs } from '../model/results.ts';
import { formatMs } from '../model/units.ts';
import { testOf, type ValidInput } from '../prepare/test.ts';
import { mixed } from '../problem/recipe.ts';
import { release } from '../sandbox/launcher.ts';
import { answerOrSkip } from './case-maker.ts';
import { Series, slowestOf, type TimedSolution } from './timing/series.ts';

interface Candidate {
  valid: ValidInput;
  parsed: ParsedInput;
  ms: number;
  /** The family that it descends from. */
  family: number;
}

/** Each family keeps its own few best, since the slowest start is not always the one that leads furthest. */
const KEPT_PER_FAMILY = 3;
const MOST_FAMILIES = 6;
const FINALISTS = 3;
const CONFIRMING_RUNS = 4;
const SEARCHING_SHARE = 0.85;

class Hunt {
  tries = 0;
  /** The slowest comes first. */
  candidates: Candidate[];
  /** An input on which the solution is stopped or crashes. It ends the search, since nothing could be worse. */
  fatal: ValidInput | undefined;
  readonly #timed: TimedSolution;
  readonly #random: Random;

  constructor(timed: TimedSolution, candidates: Candidate[], seed: string) {
    this.#timed = timed;
    this.candidates = candidates;
    this.#random = new Random(mixed(seed));
  }

  async step(): Promise<void> {
    const { runtime, prepared, solution } = this.#timed;
    const draw = (): number => this.#random.int(0, this.candidates.length - 1);
    const parent = this.candidates[Math.min(draw(), draw(), draw())]!;
    const { model } = await prepared.inputModel();
    const parsed = await model
      .validate(await model.mutate(parent.parsed, this.#random))
      .catch((error) => (error instanceof InvalidInput ? undefined : Promise.reject(error)));
    if (!parsed) return;
    const input = textAsBytes(parsed.text);
    if (input.equals(parent.valid.input)) return;
    const valid = await (await prepared.inputs()).acceptIfValid(input);
    if (!valid) return;

    this.tries++;
    let ms = await this.#time(valid);
    // One run may be slow by chance, so a gain has to show twice.
    if (ms > parent.ms && !this.fatal) ms = Math.min(ms, await this.#time(valid));
    const ranked = [...this.candidates, { valid, parsed, ms, family: parent.family }].sort((a, b) => b.ms - a.ms);
    this.candidates = ranked.filter(
      (one, at) => ranked.slice(0, at).filter(({ family }) => family === one.family).length < KEPT_PER_FAMILY,
    );
    const activity = `hunting, ${formatMs(ranked[0]!.ms)} at worst, tries:`;
    runtime.emit({ type: 'progress', subject: solution.path, activity, done: this.tries });
  }

  async #time(valid: ValidInput): Promise<number> {
    const { runner } = this.#timed.solution;
    const outcome = await this.#timed.runtime.sandbox.shared((slot) => runner.start(slot, valid.input).outcome);
    release(outcome);
    const failure = diagnose(outcome, runner);
    if (failure && (failure.verdict !== 'TLE' || outcome.limit)) this.fatal ??= valid;
    return usedMs(outcome);
  }
}

/** The slowest input found, as a series of runs alone that confirm it. Undefined if all the slowest are in doubt. */
export async function hunt(
  timed: TimedSolution,
  families: Series[],
  budgetMs: number,
  seed: string,
): Promise<{ series: Series; tries: number } | undefined> {
  const { runtime, prepared } = timed;
  const deadlineMs = performance.now() + budgetMs;
  const { model } = await prepared.inputModel();
  const slowest = families.toSorted((a, b) => b.fastestMs - a.fastestMs).slice(0, MOST_FAMILIES);
  const starts = slowest.map(async ({ test, fastestMs }, family): Promise<Candidate> => {
    const valid = { input: bytesOf(test.input()), sizes: test.sizes };
    return { valid, parsed: await model.validate(valid.input.toString()), ms: fastestMs, family };
  });
  const search = new Hunt(timed, await Promise.all(starts), seed);
  const isOn = (): boolean => {
    const confirmingMs = Math.min(budgetMs / 2, 2 * CONFIRMING_RUNS * search.candidates[0]!.ms);
    return !search.fatal && performance.now() + Math.max((1 - SEARCHING_SHARE) * budgetMs, confirmingMs) < deadlineMs;
  };
  const lane = async (): Promise<void> => {
    // The pause lets a signal through where no mutation is ever worth a run.
    while (isOn()) await Promise.all([search.step(), setImmediate()]);
  };
  await Promise.all(Array.from({ length: runtime.sandbox.jobs }, lane));

  const answers = await prepared.answers();
  const derived = (await prepared.inputs()).isTraced ? {} : undefined;
  const confirmed: Series[] = [];
  for (const valid of search.fatal ? [search.fatal] : search.candidates.slice(0, FINALISTS).map((one) => one.valid)) {
    if (confirmed.length > 0 && performance.now() + CONFIRMING_RUNS * confirmed[0]!.costMs > deadlineMs) break;
    const answered = await answerOrSkip(answers, { ...valid, derived }, 'the hunted input');
    if (!answered) continue;
    const series = new Series(timed, testOf(answered, 'hunt'));
    do await series.runOnce();
    while (series.canRepeat && series.runs < CONFIRMING_RUNS);
    if (series.doubt) continue;
    confirmed.push(series);
    if (timed.failed) return { series, tries: search.tries };
  }
  return confirmed.length > 0 ? { series: slowestOf(confirmed), tries: search.tries } : undefined;
}

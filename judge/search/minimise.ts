// Makes a counterexample as small as it can: by shrinking it, and by looking among fresh inputs that are smaller still.
import { once } from 'node:events';
import type { Runtime } from '../languages/runtime.ts';
import { MaxnError } from '../model/errors.ts';
import type { Counterexample } from '../model/records.ts';
import { usedMs } from '../model/results.ts';
import { scaledDown } from '../prepare/derived/plan.ts';
import type { InputMaker } from '../prepare/inputs.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Case, Derivation, ValidInput } from '../prepare/test.ts';
import { answerOrSkip, cellsIn } from './case-maker.ts';
import type { CaseRunner, FailedCase } from './case-runner.ts';
import type { CaseSource } from './case-source.ts';
import { search } from './search.ts';

export interface SearchContext {
  runtime: Runtime;
  prepared: PreparedProblem;
  caseRunner: CaseRunner;
  /** Undefined if the problem has nothing to draw fresh inputs from. */
  source(): Promise<CaseSource | undefined>;
}

export interface Minimised extends Pick<Counterexample, 'shrinking'> {
  best: FailedCase;
}

/** A round of fresh inputs makes this many at most, and fewer the larger they are. */
const FRESH = { mostInputs: 800, leastInputs: 24, cells: 400_000 };

const PATTERN_STEP = 3;
const LARGE_CELLS = 5000;

/** A crash has to stay the same crash: the same signal or status, and the same kind of exception. */
function kindOf({ failure, outcome }: FailedCase): string {
  if (failure.verdict !== 'RE') return failure.verdict;
  const exceptions = outcome.stderr.toString('latin1').match(/\b\w+(?:Error|Exception)\b|std::\w+/g);
  return `${failure.details.reason} ${exceptions?.[0] ?? ''}`;
}

class Minimiser {
  best: FailedCase;
  tries = 0;
  readonly #context: SearchContext;
  readonly #stop: AbortSignal;
  readonly #kind: string;

  constructor(context: SearchContext, start: FailedCase, stop: AbortSignal) {
    this.best = start;
    this.#context = context;
    this.#stop = stop;
    this.#kind = kindOf(start);
  }

  async run(canValidate: boolean): Promise<void> {
    await this.#findSmallerByPattern();
    for (let round = 0; ; round++) {
      if (canValidate) await this.#shrink();
      const fresh = await this.#findFresh(round);
      this.#stop.throwIfAborted();
      if (!fresh) return;
      this.best = fresh;
    }
  }

  /** A time near the limit would make a counterexample that fails only now and then. */
  readonly #failsAlike = (failed: FailedCase): boolean => {
    const { failure, outcome } = failed;
    const isMarginal =
      failure.verdict === 'TLE' &&
      !outcome.limit &&
      usedMs(outcome) < 1.25 * this.#context.caseRunner.runner.limits.timeMs;
    return !isMarginal && kindOf(failed) === this.#kind;
  };

  #count(tries: number): void {
    if (this.#stop.aborted) return;
    this.tries += tries;
    const subject = `${this.best.failure.verdict} on ${this.best.input.length} bytes`;
    this.#context.runtime.emit({ type: 'progress', subject, activity: 'shrinking', done: this.tries });
  }

  /** Undefined if the input is invalid, or if the problem's code can't cope with it. */
  async #caseOf(
    purpose: string,
    derived: Derivation | undefined,
    make: (inputs: InputMaker) => Promise<ValidInput | undefined>,
  ): Promise<Case | undefined> {
    const { prepared } = this.#context;
    try {
      const valid = await make(await prepared.inputs());
      if (!valid) return undefined;
      const [answers, unanswered] = [await prepared.answers(), { ...valid, derived }];
      return (await answers.answerWarm([unanswered]))[0] ?? (await answerOrSkip(answers, unanswered, purpose));
    } catch (error) {
      if (error instanceof MaxnError) return undefined;
      throw error;
    }
  }

  /** Drawing patterns at rising sizes is far quicker than cutting a large input down through its validator. */
  async #findSmallerByPattern(): Promise<void> {
    const { prepared, caseRunner } = this.#context;
    const { derived, sizes: top } = this.best;
    const [{ model }, inputs] = await Promise.all([prepared.inputModel(), prepared.inputs()]);
    const space = model.sizes;
    if (!space || !top) return;
    const isLarge = inputs.isTraced && space.cellsOf(top) > LARGE_CELLS;
    const patterns = derived?.pattern ? [derived.pattern] : isLarge ? model.patterns : [];
    for (let cells = PATTERN_STEP; cells * PATTERN_STEP <= space.cellsOf(top); cells *= PATTERN_STEP) {
      const sizes = scaledDown(space, top, cells / space.cellsOf(top));
      for (const pattern of cells > LARGE_CELLS ? patterns.slice(0, 1) : patterns) {
        this.#stop.throwIfAborted();
        this.#count(1);
        const [draw, purpose] = [{ seed: 'smaller', index: 0, sizes, pattern }, 'a smaller input'];
        const made = await this.#caseOf(purpose, { pattern }, (maker) => maker.drawAtSizes(draw, purpose));
        const failed = made && (await caseRunner.run([made], this.#stop, this.#failsAlike)).failed;
        if (!failed || failed.input.length >= this.best.input.length) continue;
        this.best = failed;
        return;
      }
    }
  }

  async #shrink(): Promise<void> {
    const { prepared, caseRunner } = this.#context;
    await (await prepared.inputModel()).model.shrink(this.best.input.toString(), async (text) => {
      this.#stop.throwIfAborted();
      this.#count(1);
      const shrunk = await this.#caseOf('a shrunk input', this.best.derived && {}, (inputs) =>
        inputs.acceptWarm(Buffer.from(text)),
      );
      const failed = shrunk && (await caseRunner.run([shrunk], this.#stop, this.#failsAlike)).failed;
      this.#stop.throwIfAborted();
      this.best = failed ?? this.best;
      return failed !== undefined;
    });
  }

  async #findFresh(round: number): Promise<FailedCase | undefined> {
    const { runtime, prepared, caseRunner } = this.#context;
    const { model: inputModel } = await prepared.inputModel();
    const [cells, bytes, space] = [cellsIn(inputModel, this.best), this.best.input.length, inputModel.sizes];
    if (space && cells <= space.cellsOf(space.smallest)) return undefined;
    try {
      const source = await this.#context.source();
      const found =
        source &&
        (await search({
          maker: source.maker,
          caseRunner,
          jobs: runtime.sandbox.jobs,
          signal: this.#stop,
          counts: this.#failsAlike,
          count: Math.max(FRESH.leastInputs, Math.min(FRESH.mostInputs, Math.floor(FRESH.cells / cells))),
          drawAt: (i) => source.plan.smallerDrawAt(round, i, cells),
          isWanted: (valid) => (space ? cellsIn(inputModel, valid) < cells : valid.input.length < bytes),
          onPassed: (cases) => this.#count(cases.length),
        }));
      return found?.failed;
    } catch (error) {
      // An error of the problem's code on some other input is no reason to lose this counterexample.
      if (!(error instanceof MaxnError)) throw error;
      if (!this.#stop.aborted) runtime.emit({ type: 'warning', message: error.message });
      return undefined;
    }
  }
}

/** Ends by its budget or its signal at the latest, with the best so far. */
export async function minimise(
  context: SearchContext,
  start: FailedCase,
  budgetMs: number,
  signal?: AbortSignal,
): Promise<Minimised> {
  const { canValidate } = await context.prepared.inputs();
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const timer = setTimeout(stop, budgetMs);
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  const minimiser = new Minimiser(context, start, controller.signal);
  try {
    // The race is for a reference that is slow to answer, since only the solution's runs can be cancelled.
    await Promise.race([minimiser.run(canValidate), once(controller.signal, 'abort')]);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
  const finished = canValidate ? 'complete' : 'unguarded';
  const ended = signal?.aborted ? 'interrupted' : controller.signal.aborted ? 'out of time' : finished;
  return { best: minimiser.best, shrinking: { tries: minimiser.tries, ended } };
}

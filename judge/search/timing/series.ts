import type { FailedTest } from '../../grading/run-tests.ts';
import type { Failure } from '../../languages/diagnose.ts';
import type { Runtime } from '../../languages/runtime.ts';
import type { FamilyTiming } from '../../model/bench-record.ts';
import { usedMs } from '../../model/results.ts';
import { isSteady, median, spread } from '../../model/statistics.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import type { BuiltSolution } from '../../prepare/solution.ts';
import type { Test } from '../../prepare/test.ts';
import { release } from '../../sandbox/launcher.ts';

/** A solution that is being benchmarked. */
export interface TimedSolution {
  runtime: Runtime;
  prepared: PreparedProblem;
  solution: BuiltSolution;
  /** Its first failure other than running out of time. */
  failed: FailedTest | undefined;
}

const MOST_RUNS = 40;

/** The runs of one solution on one input. Each is alone on the machine, and its answer is checked. */
export class Series {
  readonly test: Test;
  stopped = false;
  /** Why its input is left out, where that is a derived one and a failure on it doesn't stand. */
  doubt: string | undefined;
  /** What the last run cost of the budget. */
  costMs = 0;
  readonly #timed: TimedSolution;
  readonly #allMs: number[] = [];
  #memoryKiB: number | null = null;
  #failure: Failure | undefined;

  constructor(timed: TimedSolution, test: Test) {
    this.#timed = timed;
    this.test = test;
  }

  /** A run that is still under way at `deadlineMs` on the performance clock is cancelled, and doesn't count. */
  async runOnce(deadlineMs = Number.POSITIVE_INFINITY, runner = this.#timed.solution.runner): Promise<void> {
    const { runtime, prepared } = this.#timed;
    const { test } = this;
    const judge = await prepared.judge();
    const startedMs = performance.now();
    const outcome = await runtime.sandbox.alone((slot) => {
      const run = judge.run(slot, runner, test);
      const timer = Number.isFinite(deadlineMs) ? setTimeout(run.cancel, deadlineMs - performance.now()) : undefined;
      return run.outcome.finally(() => clearTimeout(timer));
    });
    const { failure } = outcome;
    release(outcome);
    if (outcome.cancelled) return;
    this.costMs = performance.now() - startedMs;
    this.#allMs.push(usedMs(outcome));
    this.stopped ||= outcome.limit !== null;
    if (outcome.memoryKiB !== null) this.#memoryKiB = Math.max(this.#memoryKiB ?? 0, outcome.memoryKiB);
    if (failure && test.derived) this.doubt ??= await prepared.doubtAbout(test, failure);
    if (!failure || failure.verdict === 'TLE' || this.doubt) return;
    this.#failure ??= failure;
    this.#timed.failed ??= { test, failure, outcome };
  }

  /** The first run warms the caches, and counts only if there is no other. */
  get samplesMs(): number[] {
    return this.#allMs.length > 1 ? this.#allMs.slice(1) : this.#allMs;
  }

  get runs(): number {
    return this.#allMs.length;
  }

  get fastestMs(): number {
    return Math.min(...this.#allMs);
  }

  get medianMs(): number {
    return median(this.samplesMs);
  }

  get canRepeat(): boolean {
    return !this.stopped && !this.doubt && !this.#timed.failed && this.#allMs.length <= MOST_RUNS;
  }

  get wantsRepeats(): boolean {
    return this.canRepeat && !isSteady(this.samplesMs);
  }

  get timing(): FamilyTiming {
    const { samplesMs, medianMs, stopped, test } = this;
    const limitMs = this.#timed.solution.runner.limits.timeMs;
    const rounded = (ms: number): number => Number(ms.toFixed(3));
    return {
      test: test.name,
      verdict: this.#failure?.verdict ?? (stopped || medianMs > limitMs ? 'TLE' : 'AC'),
      ...(test.derived && { derived: true }),
      sizes: test.sizes,
      medianCpuMs: rounded(medianMs),
      spreadMs: samplesMs.length > 1 ? rounded(spread(samplesMs)) : null,
      memoryKiB: this.#memoryKiB,
      limitMs,
      stopped,
      steady: isSteady(samplesMs),
      samplesMs,
    };
  }
}

export function slowestOf(families: Series[]): Series {
  return families.reduce((worst, series) => (series.medianMs > worst.medianMs ? series : worst));
}

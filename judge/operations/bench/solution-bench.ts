// One solution's way through a benchmark, and the result that it ends with.
import { bytesOf } from '../../files/content.ts';
import { describeFailure } from '../../grading/describe-failure.ts';
import { runTests } from '../../grading/run-tests.ts';
import { Runner } from '../../languages/runner.ts';
import type { BenchResult } from '../../model/bench-record.ts';
import { usedMs } from '../../model/results.ts';
import { median } from '../../model/statistics.ts';
import { describeBuild } from '../../prepare/solution.ts';
import type { Test } from '../../prepare/test.ts';
import { saveCounterexample } from '../../records/counterexamples.ts';
import { NO_BYTES } from '../../sandbox/launcher.ts';
import { hunt } from '../../search/hunt.ts';
import { type Growth, measureGrowth, noGrowth } from '../../search/timing/ladder.ts';
import { Series, slowestOf, type TimedSolution } from '../../search/timing/series.ts';

/** Where to save an input that is none of the problem's tests, and how to run the solution on a test again. */
interface Saving {
  folder: string;
  prefix: string;
  replay(which: string[]): string;
}

const STARTUP_RUNS = 5;
const LADDER_SHARE = { usual: 0.5, withoutRepeats: 0.9 };

/** A projection is all that a solution that times out can get, so its ladder has this long even when the budget is spent. */
const LEAST_LADDER_MS = 2000;

export class SolutionBench {
  readonly path: string;
  families: Series[];
  /** The derived tests on which a failure didn't stand, each with the reason. */
  readonly leftOut = new Map<Test, string>();
  readonly #timed: TimedSolution;
  #startupMs: number | null = null;
  #growth: Growth = noGrowth('the solution is wrong');
  #hunted: { series: Series; tries: number } | undefined;
  #timedOutElsewhere = false;

  constructor(timed: TimedSolution, families: Test[]) {
    this.#timed = timed;
    this.path = timed.solution.path;
    this.families = families.map((test) => new Series(timed, test));
  }

  /** The largest inputs seldom show a wrong answer, so the other tests are run too. */
  async check(tests: Test[]): Promise<void> {
    const { runtime, prepared, solution } = this.#timed;
    const { failed, leftOut } = await runTests({
      sandbox: runtime.sandbox,
      runner: solution.runner,
      tests,
      judge: await prepared.judge(),
      doubtAbout: prepared.doubtAbout,
      onProgress: (done) =>
        runtime.emit({ type: 'progress', subject: this.path, activity: 'checking', done, total: tests.length }),
    });
    for (const [test, doubt] of leftOut) this.leftOut.set(test, doubt);
    this.#timedOutElsewhere = failed?.failure.verdict === 'TLE';
    if (!this.#timedOutElsewhere) this.#timed.failed = failed;
  }

  /** Where every family is in doubt, the solution is timed on `fallback`. */
  async runEachFamily(fallback: Test, onStart: (test: Test) => void): Promise<void> {
    for (const series of this.families) {
      onStart(series.test);
      await series.runOnce();
      if (series.doubt) this.leftOut.set(series.test, series.doubt);
    }
    this.families = this.families.filter(({ doubt }) => !doubt);
    if (this.families.length > 0) return;
    this.families = [new Series(this.#timed, fallback)];
    await this.families[0]!.runOnce();
  }

  async measureStartup(): Promise<void> {
    const { runtime, solution } = this.#timed;
    const empty = await runtime.builder.buildEmptyProgram(solution.runner.build.language);
    if (!empty) return;
    const runner = new Runner(empty, solution.runner.limits, runtime.cache.scratch, runtime.secrets);
    const timesMs: number[] = [];
    while (timesMs.length < STARTUP_RUNS)
      timesMs.push(usedMs(await runtime.sandbox.alone((slot) => runner.start(slot, NO_BYTES).outcome)));
    this.#startupMs = median(timesMs);
  }

  /** `shareMs` is this solution's share of the remaining budget. */
  async measureGrowth(shareMs: number): Promise<void> {
    if (this.#timed.failed) return;
    const worst = slowestOf(this.families);
    // A family that was cut short is not repeated, which leaves more for the ladder.
    const budgetMs = shareMs * (worst.stopped ? LADDER_SHARE.withoutRepeats : LADDER_SHARE.usual);
    const allowedMs = worst.timing.verdict === 'TLE' ? Math.max(budgetMs, LEAST_LADDER_MS) : budgetMs;
    this.#growth = await measureGrowth(
      this.#timed,
      worst.test,
      worst.timing.verdict === 'TLE',
      performance.now() + allowedMs,
    );
  }

  /** A solution that is wrong, or is cut short already, has nothing left to be found out. */
  async hunt(budgetMs: number, seed: string): Promise<void> {
    if (this.#timed.failed || this.families.some(({ stopped }) => stopped)) return;
    this.#hunted = await hunt(this.#timed, this.families, budgetMs, seed);
    if (this.#hunted) this.families.push(this.#hunted.series);
  }

  async result(tests: Test[], { folder, prefix, replay }: Saving): Promise<Partial<BenchResult>> {
    const { runtime, prepared, solution, failed } = this.#timed;
    const save = (test: Test): string =>
      saveCounterexample(
        folder,
        `${prefix}-${test.name.replace('/', '-')}`,
        bytesOf(test.input()),
        bytesOf(test.answer()),
        (path) => replay(['--input', path]),
      );
    const families = this.families.map(({ timing }) => timing);
    const isTooSlow = this.#timedOutElsewhere || families.some(({ verdict }) => verdict === 'TLE');
    const which =
      failed && (tests.includes(failed.test) ? ['--test', failed.test.name] : ['--input', save(failed.test)]);
    const hunted = this.#hunted && {
      tries: this.#hunted.tries,
      path: save(this.#hunted.series.test),
      gain: this.#hunted.series.medianMs / slowestOf(this.families.slice(0, -1)).medianMs,
    };
    return {
      verdict: failed?.failure.verdict ?? (isTooSlow ? 'TLE' : 'AC'),
      worst: slowestOf(this.families).timing,
      families,
      startupMs: this.#startupMs,
      hunt: hunted ?? null,
      ...(failed ? noGrowth('the solution is wrong') : this.#growth),
      failure: failed ? await describeFailure(runtime, await prepared.judge(), solution, failed, replay(which!)) : null,
      build: describeBuild(solution.runner.build),
      message: this.#message(),
    };
  }

  #message(): string | null {
    const { failed } = this.#timed;
    if (failed?.failure.verdict === 'JE') return `on test ${failed.test.name}, ${failed.failure.details.reason}`;
    return this.#timedOutElsewhere && !failed ? `${this.path} is too slow on a test below max-N too` : null;
  }
}

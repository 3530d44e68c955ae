// One solution's way through a benchmark, and the result that it ends with.
import { bytesOf } from '../../files/content.ts';
import { describeFailure } from '../../grading/describe-failure.ts';
import { runTests } from '../../grading/run-tests.ts';
import { Runner } from '../../languages/runner.ts';
import type { BenchResult } from '../../model/bench-record.ts';
import { usedMs } from '../../model/results.ts';
import { median } from '../../model/statistics.ts';
import { KB } from '../../model/units.ts';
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

/** The samples come first, and a solution that fails one must not be ranked, whatever the budget. */
const ALWAYS_CHECKED = 5;

const isSmall = (test: Test): boolean => test.input().length <= 4 * KB;

/** How much of a solution's time each step may take. A projection is all that a slow one can get, so its checks take less. */
const SHARES = { families: 0.6, checksIfTooSlow: 0.2, startup: 0.05, ladder: 0.5, ladderWithoutRepeats: 0.9 };

export class SolutionBench {
  readonly path: string;
  /** Those that have run. */
  readonly families: Series[] = [];
  /** The derived tests on which a failure didn't stand, each with the reason. */
  readonly leftOut = new Map<Test, string>();
  readonly #timed: TimedSolution;
  readonly #tests: { families: Test[]; others: Test[] };
  #unrun: { families: Test[]; others: Test[] };
  #startupMs: number | null = null;
  #growth: Growth = noGrowth('the solution is wrong');
  #hunted: { series: Series; tries: number } | undefined;
  #timedOutElsewhere = false;

  constructor(timed: TimedSolution, families: Test[], tests: Test[]) {
    this.#timed = timed;
    this.path = timed.solution.path;
    this.#tests = { families, others: tests.filter((test) => !families.includes(test)) };
    this.#unrun = { ...this.#tests };
  }

  /** It has tests left whose results would tell something new. */
  get wantsFirstPass(): boolean {
    const isDecided = this.#timed.failed || this.#isTooSlow;
    return !isDecided && this.#unrun.families.length + this.#unrun.others.length > 0;
  }

  /** What there was no time for. */
  get caveats(): string[] {
    const unrunOf = (kind: 'families' | 'others', name: string): string[] =>
      this.#unrun[kind].length > 0
        ? [`${this.#unrun[kind].length} of the ${this.#tests[kind].length} ${name} tests`]
        : [];
    const parts = [...unrunOf('families', 'max-N'), ...unrunOf('others', 'other')];
    return parts.length > 0 ? [`--for left no time to run ${this.path} on ${parts.join(' and ')}`] : [];
  }

  get #isTooSlow(): boolean {
    return this.#timedOutElsewhere || this.families.some(({ timing }) => timing.verdict === 'TLE');
  }

  /** Runs each family and each of the other tests once, as far as `shareMs` allows. The first small tests and one family run whatever it is. */
  async runFirstPass(shareMs: number): Promise<void> {
    const startedMs = performance.now();
    const { runner } = this.#timed.solution;
    const hurried = SHARES.families * shareMs < runner.program.limits.cpuMs ? runner.stoppingSoon() : runner;
    if (this.families.length === 0)
      await this.#check(hurried, this.#unrun.others.slice(0, ALWAYS_CHECKED).filter(isSmall));
    await this.#runEachFamily(hurried, startedMs + SHARES.families * shareMs);
    const leftMs = startedMs + shareMs - performance.now();
    const checksMs = Math.max(0, Math.ceil((this.#isTooSlow ? SHARES.checksIfTooSlow : 1) * leftMs));
    await this.#check(hurried, this.#unrun.others, AbortSignal.timeout(checksMs));
    if (this.#startupMs === null) await this.#measureStartup(performance.now() + SHARES.startup * shareMs);
  }

  /** `shareMs` is this solution's share of the remaining budget. */
  async measureGrowth(shareMs: number): Promise<void> {
    if (this.#timed.failed) return;
    const worst = slowestOf(this.families);
    // A family that was cut short is not repeated, which leaves more for the ladder.
    const deadlineMs = performance.now() + shareMs * (worst.stopped ? SHARES.ladderWithoutRepeats : SHARES.ladder);
    this.#growth = await measureGrowth(this.#timed, worst.test, worst.timing.verdict === 'TLE', deadlineMs);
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
    const which =
      failed && (tests.includes(failed.test) ? ['--test', failed.test.name] : ['--input', save(failed.test)]);
    const hunted = this.#hunted && {
      tries: this.#hunted.tries,
      path: save(this.#hunted.series.test),
      gain: this.#hunted.series.medianMs / slowestOf(this.families.slice(0, -1)).medianMs,
    };
    return {
      verdict: failed?.failure.verdict ?? (this.#isTooSlow ? 'TLE' : 'AC'),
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

  /** Where every family is in doubt, the solution is timed on another test. */
  async #runEachFamily(runner: Runner, deadlineMs: number): Promise<void> {
    for (const test of this.#unrun.families) {
      const last = this.families.at(-1);
      if (last && performance.now() + last.costMs > deadlineMs) return;
      this.#timed.runtime.emit({ type: 'progress', subject: this.path, activity: `timing ${test.name}` });
      const series = new Series(this.#timed, test);
      await series.runOnce(last && deadlineMs, runner);
      if (series.runs === 0) return;
      this.#unrun.families = this.#unrun.families.slice(1);
      if (series.doubt) this.leftOut.set(test, series.doubt);
      else this.families.push(series);
    }
    if (this.families.length > 0) return;
    this.families.push(new Series(this.#timed, this.#tests.others[0] ?? this.#tests.families[0]!));
    await this.families[0]!.runOnce();
  }

  /** The largest inputs seldom show a wrong answer, so the other tests are run too. */
  async #check(runner: Runner, tests: Test[], signal?: AbortSignal): Promise<void> {
    if (tests.length === 0) return;
    const { runtime, prepared } = this.#timed;
    const { runs, failed, leftOut } = await runTests({
      sandbox: runtime.sandbox,
      runner,
      tests,
      judge: await prepared.judge(),
      signal,
      doubtAbout: prepared.doubtAbout,
      onProgress: (done) =>
        runtime.emit({ type: 'progress', subject: this.path, activity: 'checking', done, total: tests.length }),
    });
    for (const [test, doubt] of leftOut) this.leftOut.set(test, doubt);
    this.#timedOutElsewhere = failed?.failure.verdict === 'TLE';
    if (failed && !this.#timedOutElsewhere) this.#timed.failed = failed;
    const done = new Set(tests.slice(0, runs.length + leftOut.size));
    this.#unrun.others = failed ? [] : this.#unrun.others.filter((test) => !done.has(test));
  }

  async #measureStartup(deadlineMs: number): Promise<void> {
    const { runtime, solution } = this.#timed;
    const empty = await runtime.builder.buildEmptyProgram(solution.runner.build.language);
    if (!empty) return;
    const runner = new Runner(empty, solution.runner.limits, runtime.cache.scratch, runtime.secrets);
    const timesMs: number[] = [];
    do timesMs.push(usedMs(await runtime.sandbox.alone((slot) => runner.start(slot, NO_BYTES).outcome)));
    while (timesMs.length < STARTUP_RUNS && performance.now() < deadlineMs);
    this.#startupMs = median(timesMs);
  }

  #message(): string | null {
    const { failed } = this.#timed;
    if (failed?.failure.verdict === 'JE') return `on test ${failed.test.name}, ${failed.failure.details.reason}`;
    return this.#timedOutElsewhere && !failed ? `${this.path} is too slow on a test below max-N too` : null;
  }
}

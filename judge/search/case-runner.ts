// Finds the first of some cases that a solution fails. A warm run can only pass a case: every failure comes from a cold run.
import type { JudgedOutcome } from '../check/failures.ts';
import { sliceOf } from '../files/content.ts';
import type { Failure } from '../languages/diagnose.ts';
import type { Runner } from '../languages/runner.ts';
import type { Runtime } from '../languages/runtime.ts';
import { WarmPool } from '../languages/warm/pool.ts';
import type { WarmResult } from '../languages/warm/process.ts';
import { KB } from '../model/units.ts';
import type { TestJudge } from '../prepare/judge/test-judge.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import { type Case, testOf } from '../prepare/test.ts';
import { type Outcome, type Run, release } from '../sandbox/launcher.ts';
import type { Sandbox, Slot } from '../sandbox/sandbox.ts';

export interface FailedCase extends Case {
  failure: Failure;
  /** Its stdout has been released, and `actual` is its beginning. */
  outcome: Outcome;
  actual: Buffer;
}

export interface CaseResults {
  /** How many cases came before the failure, or were got through before the signal. */
  passed: number;
  failed?: FailedCase;
}

export const SHOWN_BYTES = 64 * KB;

/** Time and memory matter on larger inputs, and only a cold run measures them. */
const LARGEST_WARM_INPUT = 32 * KB;

type WarmVerdict = 'passed' | Exclude<WarmResult, Buffer> | undefined;

export class CaseRunner {
  readonly #sandbox: Sandbox;
  readonly runner: Runner;
  /** The cases that count as passed only because a failure on them is in doubt, each with the reason. */
  readonly leftOut = new WeakMap<Case, string>();
  readonly #judge: TestJudge;
  readonly #doubtAbout: PreparedProblem['doubtAbout'];
  readonly #warm: WarmPool;
  #hasRunCold = false;

  constructor(runtime: Runtime, runner: Runner, judge: TestJudge, doubtAbout: PreparedProblem['doubtAbout']) {
    this.#sandbox = runtime.sandbox;
    this.runner = runner;
    this.#judge = judge;
    this.#doubtAbout = doubtAbout;
    this.#warm = new WarmPool(runtime.sandbox, runner);
    runtime.atEnd(() => this.close());
  }

  get runsWarm(): boolean {
    return this.#warm.isInUse && this.#judge.checkOutput !== undefined;
  }

  close(): void {
    this.#warm.close();
  }

  /** A failure that `counts` refuses is passed over, and so is one on a derived input that is in doubt. */
  async run(
    cases: Case[],
    signal: AbortSignal,
    counts: (failed: FailedCase) => boolean = () => true,
  ): Promise<CaseResults> {
    for (let from = 0; ; ) {
      const results = await this.#sandbox.shared((slot) => this.#runIn(slot, cases.slice(from), signal, counts));
      const passed = from + results.passed;
      if (!results.failed) return { passed };
      const { failed } = this.#isDoubtful(results.failed)
        ? await this.#sandbox.alone((slot) => this.#runCold(slot, [cases[passed]!], signal, counts))
        : results;
      const doubt = failed?.derived && (await this.#doubtAbout(testOf(failed), failed.failure));
      if (doubt) this.leftOut.set(cases[passed]!, doubt);
      if ((failed && !doubt) || signal.aborted) return { passed, failed: doubt ? undefined : failed };
      from = passed + 1;
    }
  }

  /** A run that finished, but too slowly, may have been slowed by its neighbours. */
  #isDoubtful({ failure, outcome }: FailedCase): boolean {
    return failure.verdict === 'TLE' && outcome.limit === null;
  }

  async #runIn(
    slot: Slot,
    cases: Case[],
    signal: AbortSignal,
    counts: (failed: FailedCase) => boolean,
  ): Promise<CaseResults> {
    // What a warm process allows and the sandbox doesn't, such as starting a process, shows in a first cold run.
    const results = this.#hasRunCold && this.runsWarm ? await this.#runWarm(slot, cases, signal) : [];
    const suspects = [...cases.keys()].filter((at) => results[at] !== 'passed');
    const cold = await this.#runCold(
      slot,
      suspects.map((at) => cases[at]!),
      signal,
      counts,
      (index) => {
        const result = results[suspects[index]!];
        if (result === 'failed') this.#warm.close();
        else if (result === 'lost' && results.indexOf('lost') === suspects[index]) this.#warm.noteLoss();
      },
    );
    return { ...cold, passed: suspects[cold.passed] ?? cases.length };
  }

  async #runWarm(slot: Slot, cases: Case[], signal: AbortSignal): Promise<WarmVerdict[]> {
    const small = cases.filter(({ input }) => input.length <= LARGEST_WARM_INPUT);
    const warm = small.length > 0 && !signal.aborted ? this.#warm.processFor(slot) : undefined;
    if (!warm) return [];
    const stop = (): void => warm.close();
    signal.addEventListener('abort', stop);
    const outputs = await Promise.all(warm.runAll(small.map(({ input }) => input)));
    signal.removeEventListener('abort', stop);
    const byCase = new Map<Case, WarmResult>(small.map((one, at) => [one, outputs[at]!]));
    const verdicts: WarmVerdict[] = [];
    for (const one of cases) {
      const output = byCase.get(one);
      if (Buffer.isBuffer(output))
        verdicts.push((await this.#judge.checkOutput!(slot, testOf(one), output)) ? 'failed' : 'passed');
      else verdicts.push(output);
    }
    return verdicts;
  }

  async #runCold(
    slot: Slot,
    cases: Case[],
    signal: AbortSignal,
    counts: (failed: FailedCase) => boolean,
    onAccepted?: (at: number) => void,
  ): Promise<CaseResults> {
    const runs: Run<JudgedOutcome>[] = signal.aborted
      ? []
      : cases.map((one) => this.#judge.run(slot, this.runner, testOf(one)));
    const cancel = (): void => {
      for (const run of runs) run.cancel();
    };
    signal.addEventListener('abort', cancel);
    let passed = 0;
    try {
      for (; passed < runs.length; passed++) {
        const [outcome, tried] = [await runs[passed]!.outcome, cases[passed]!];
        if (outcome.cancelled) break;
        this.#hasRunCold = true;
        const { failure } = outcome;
        const failed = failure && {
          ...tried,
          failure,
          outcome,
          actual: sliceOf(outcome.stdout, 0, SHOWN_BYTES + 1),
        };
        if (failed && counts(failed)) return { passed, failed };
        if (!failed) onAccepted?.(passed);
        release(outcome);
      }
      return { passed };
    } finally {
      signal.removeEventListener('abort', cancel);
      if (passed < runs.length) cancel();
      await Promise.allSettled(runs.slice(passed).map(({ outcome }) => outcome.then(release)));
    }
  }
}

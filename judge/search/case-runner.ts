// Finds the first of some cases that a solution fails. A warm run can only pass a case: every failure comes from a cold run.
import type { JudgedOutcome } from '../check/failures.ts';
import { sliceOf } from '../files/content.ts';
import type { Failure } from '../languages/diagnose.ts';
import type { Runner } from '../languages/runner.ts';
import type { Runtime } from '../languages/runtime.ts';
import { WarmPool } from '../languages/warm-pool.ts';
import { KB } from '../model/units.ts';
import type { TestJudge } from '../prepare/judge/test-judge.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import { type Case, testOf } from '../prepare/test.ts';
import { type Outcome, type Run, release } from '../sandbox/launcher.ts';
import type { Sandbox, Slot } from '../sandbox/sandbox.ts';
import { remakeCold } from './case-maker.ts';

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

export class CaseRunner {
  readonly #sandbox: Sandbox;
  readonly runner: Runner;
  /** The cases that count as passed only because a failure on them is in doubt, each with the reason. */
  readonly leftOut = new WeakMap<Case, string>();
  readonly #judge: TestJudge;
  readonly #prepared: PreparedProblem;
  readonly #warm: WarmPool;
  #hasRunCold = false;

  constructor(runtime: Runtime, runner: Runner, judge: TestJudge, prepared: PreparedProblem) {
    this.#sandbox = runtime.sandbox;
    this.runner = runner;
    this.#judge = judge;
    this.#prepared = prepared;
    this.#warm = new WarmPool(runtime, runner);
  }

  async runsWarm(): Promise<boolean> {
    return this.#judge.acceptsAll !== undefined && this.#warm.isInUse();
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
    const verdicts = await this.#runWarm(cases, signal);
    const noteAccepted = (accepted: Case): void => {
      if (verdicts.get(accepted) === 'failed') this.#warm.close();
    };
    for (let suspects = cases.filter((one) => verdicts.get(one) !== 'passed'); suspects.length > 0; ) {
      const cold = await this.#sandbox.shared((slot) => this.#runCold(slot, suspects, signal, counts, noteAccepted));
      const tried = suspects[cold.passed];
      if (!tried) break;
      const failed = cold.failed && (await this.#confirm(tried, cold.failed, signal, counts));
      if (failed || signal.aborted) return { passed: cases.indexOf(tried), failed };
      suspects = suspects.slice(cold.passed + 1);
    }
    return { passed: cases.length };
  }

  /** Undefined if the failure doesn't stand. */
  async #confirm(
    tried: Case,
    first: FailedCase,
    signal: AbortSignal,
    counts: (failed: FailedCase) => boolean,
  ): Promise<FailedCase | undefined> {
    const remade = tried.isUnconfirmed ? await remakeCold(this.#prepared, tried) : tried;
    if (typeof remade === 'string') return void this.leftOut.set(tried, remade);
    // A run that finished, but too slowly, may have been slowed by its neighbours.
    const mayBeSlowed = first.failure.verdict === 'TLE' && first.outcome.limit === null;
    const { failed } =
      mayBeSlowed || !remade.answer.equals(tried.answer)
        ? await this.#sandbox.alone((slot) => this.#runCold(slot, [remade], signal, counts))
        : { failed: first };
    const doubt = failed?.derived && (await this.#prepared.doubtAbout(testOf(failed), failed.failure));
    if (doubt) this.leftOut.set(tried, doubt);
    return doubt ? undefined : failed;
  }

  /** It leaves out the cases that it can say nothing of. */
  async #runWarm(cases: Case[], signal: AbortSignal): Promise<Map<Case, 'passed' | 'failed'>> {
    // What a warm process allows and a cold one doesn't shows in a first cold run.
    if (!this.#hasRunCold || !this.#judge.acceptsAll) return new Map();
    const small = cases.filter(({ input }) => input.length <= LARGEST_WARM_INPUT);
    const outcomes = await this.#warm.runAll(small, signal);
    const ended = outcomes.flatMap((outcome, at) => (outcome ? { ...outcome, tried: small[at]! } : []));
    const exited = ended.filter(({ exitCode }) => exitCode === 0);
    const tests = exited.map(({ tried }) => testOf(tried));
    const outputs = exited.map(({ stdout }) => stdout);
    const accepted = await this.#judge.acceptsAll(tests, outputs);
    const verdicts = new Map<Case, 'passed' | 'failed'>(ended.map(({ tried }) => [tried, 'failed']));
    for (const [at, { tried }] of exited.entries()) if (accepted[at]) verdicts.set(tried, 'passed');
    return verdicts;
  }

  async #runCold(
    slot: Slot,
    cases: Case[],
    signal: AbortSignal,
    counts: (failed: FailedCase) => boolean,
    onAccepted?: (accepted: Case) => void,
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
        if (!failed) onAccepted?.(tried);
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

// Decides which tests run, side by side or alone, so that neither the verdict nor the max-N time depends on --jobs.
import type { Comparison } from '../check/compare.ts';
import { type Rejection, usedMs } from '../languages/diagnose.ts';
import type { Runner } from '../languages/runner.ts';
import { isBorderline } from '../model/limits.ts';
import type { TestResult } from '../model/records.ts';
import type { Test } from '../problem/problem.ts';
import { runBatch } from '../sandbox/batch.ts';
import { type Outcome, release } from '../sandbox/launcher.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { judge } from './contestant.ts';

export interface Trial {
  test: Test;
  result: TestResult;
  stopped: boolean;
}

export interface Failed {
  test: Test;
  rejection: Rejection;
  /** Its stdout has been released. */
  outcome: Outcome;
}

export interface TestPlan {
  sandbox: Sandbox;
  runner: Runner;
  tests: Test[];
  comparison: Comparison;
  allTests: boolean;
  progress(done: number): void;
}

type Judged = { outcome: Outcome; rejection: Rejection | undefined };

/** Noise only ever adds time, so the faster of two runs stands, unless the second failed in some other way. */
function runThatStands(first: Judged, second: Judged): Judged {
  const isOnlyTime = (second.rejection?.verdict ?? 'TLE') === 'TLE';
  return isOnlyTime && usedMs(first.outcome) < usedMs(second.outcome) ? first : second;
}

class TestRun {
  readonly #plan: TestPlan;
  readonly #trials: (Trial | undefined)[] = [];
  /** Only the first failure's details are held, so that memory doesn't grow with the failures. */
  #failed: (Failed & { at: number }) | undefined;
  /** Tests whose time has to be confirmed by a run alone, with what their first run gave. */
  readonly #doubtful = new Map<number, Judged>();
  #done = 0;

  constructor(plan: TestPlan) {
    this.#plan = plan;
  }

  async runAll(): Promise<{ trials: Trial[]; failed: Failed | undefined }> {
    const { tests } = this.#plan;
    for (let at = 0; at < this.#end(); at++) {
      if (!this.#trials[at]) await (tests[at]!.isMaxN ? this.#runAlone(at) : this.#runSideBySide(at));
      if (this.#doubtful.has(at)) await this.#runAlone(at);
    }
    // Later tests that happened to finish are dropped: with other --jobs they would not have run.
    this.#trials.length = this.#end();
    const firstMaxN = tests.findIndex((test) => test.isMaxN);
    if (firstMaxN >= this.#end()) await this.#runAlone(firstMaxN);
    if (this.#doubtful.has(firstMaxN)) await this.#runAlone(firstMaxN);
    return { trials: this.#trials.filter((trial) => trial !== undefined), failed: this.#failed };
  }

  #end(): number {
    return this.#failed && !this.#plan.allTests ? this.#failed.at + 1 : this.#plan.tests.length;
  }

  /** Runs the tests from `first` up to the next max-N test. */
  async #runSideBySide(first: number): Promise<void> {
    const { sandbox, runner, tests, allTests } = this.#plan;
    const waiting: number[] = [];
    for (let at = first; at < this.#end() && !tests[at]!.isMaxN; at++) if (!this.#trials[at]) waiting.push(at);
    await runBatch(sandbox, {
      count: waiting.length,
      start: (slot, index) => runner.start(slot, tests[waiting[index]!]!.input()),
      finish: (index, outcome) => this.#note(waiting[index]!, outcome, sandbox.jobs > 1) !== 'AC' && !allTests,
    });
  }

  async #runAlone(at: number): Promise<void> {
    const { sandbox, runner, tests } = this.#plan;
    const outcome = await sandbox.alone((slot) => runner.start(slot, tests[at]!.input()).outcome);
    this.#note(at, outcome, false);
    release(outcome);
  }

  #note(at: number, latest: Outcome, wasShared: boolean): TestResult['verdict'] {
    const { runner, tests, comparison, progress } = this.#plan;
    const test = tests[at]!;
    const judged = { outcome: latest, rejection: judge(latest, runner, () => test.answer(), comparison) };
    const first = this.#doubtful.get(at);
    this.#doubtful.delete(at);
    const { outcome, rejection } = first ? runThatStands(first, judged) : judged;
    const verdict = rejection?.verdict ?? 'AC';
    const { cpuMs, wallMs, memoryKiB } = outcome;
    const result: TestResult = { name: test.name, verdict, cpuMs, wallMs, memoryKiB };
    const isTimed = (verdict === 'AC' || verdict === 'TLE') && outcome.limit === null;
    const wasBorderline = first && this.#trials[at]!.result.borderline;
    if (wasBorderline || (isTimed && isBorderline(usedMs(outcome), runner.limits.timeMs))) result.borderline = true;
    this.#trials[at] = { test, result, stopped: outcome.limit !== null };

    if (!first) progress(++this.#done);
    if (!first && (result.borderline || (wasShared && isTimed && verdict === 'TLE'))) this.#doubtful.set(at, judged);
    else if (rejection && at < (this.#failed?.at ?? tests.length)) this.#failed = { at, test, rejection, outcome };
    return verdict;
  }
}

/** The trials are in test order. After a failure, one max-N test is still timed. */
export function runTests(plan: TestPlan): Promise<{ trials: Trial[]; failed: Failed | undefined }> {
  return new TestRun(plan).runAll();
}

// Runs the tests of a problem with subtasks, and gives the points.
import { MaxnError } from '../model/errors.ts';
import type { Score } from '../model/records.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Test } from '../prepare/test.ts';
import type { Subtask } from '../problem/problem.ts';
import { runTests, type TestPlan, type TestRun, type TestRuns } from './run-tests.ts';

/** After a failure it goes on with the tests of the subtasks that can still be passed. */
export async function runSubtasks(plan: TestPlan): Promise<TestRuns> {
  if (plan.allTests) return runTests(plan);
  const runs = new Map<Test, TestRun>();
  const all: TestRuns = { runs: [], failed: undefined, leftOut: new Map() };
  const lost = new Set<string>();
  for (let tests = plan.tests; tests.length > 0; ) {
    const isFirst = tests === plan.tests;
    const round = await runTests({ ...plan, tests, timesMaxNAnyway: isFirst });
    for (const run of round.runs) runs.set(run.test, run);
    for (const [test, doubt] of round.leftOut) {
      all.leftOut.set(test, doubt);
      runs.delete(test);
    }
    all.failed ??= round.failed;
    if (!round.failed) break;
    for (const name of round.failed.test.subtasks ?? []) lost.add(name);
    const later = tests.slice(tests.indexOf(round.failed.test) + 1);
    tests = later.filter(({ subtasks = [] }) => subtasks.some((name) => !lost.has(name)));
  }
  return { ...all, runs: plan.tests.flatMap((test) => runs.get(test) ?? []) };
}

function sumOf(points: number[]): number {
  // Points have at most six decimal places, and this drops the error of adding them as doubles.
  return Number(points.reduce((sum, one) => sum + one, 0).toFixed(6));
}

export function scoreOf(subtasks: Subtask[], verdictOf: (name: string) => Verdict): Score {
  const scored = subtasks.map(({ name, points }) => {
    const verdict = verdictOf(name);
    return { name, points: verdict === 'AC' ? points : 0, of: points, verdict };
  });
  return { points: sumOf(scored.map(({ points }) => points)), of: sumOf(scored.map(({ of }) => of)), subtasks: scored };
}

/** A subtask has the verdict of its first test to fail. Throws MaxnError where its points can't be told. */
export function scoreOfRuns(subtasks: Subtask[], runs: TestRun[]): Score {
  return scoreOf(subtasks, (name) => {
    const own = runs.filter(({ test }) => test.subtasks?.includes(name));
    if (own.length === 0) throw new MaxnError(`no test meets the rules of the subtask ${name}, so it can't be scored`);
    const failed = own.find(({ result }) => result.verdict !== 'AC');
    if (failed?.result.verdict === 'JE')
      throw new MaxnError(`on test ${failed.test.name}, ${failed.failure!.details.reason}`);
    return failed?.result.verdict ?? 'AC';
  });
}

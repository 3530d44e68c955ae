// A first grading waits for the problem's programs to be built. Meanwhile the samples give an early sign.
import type { Runtime } from '../languages/runtime.ts';
import { FileTest } from '../prepare/file-test.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { BuiltSolution } from '../prepare/solution.ts';
import { testFilesOf } from '../problem/tests.ts';
import { runTests } from './run-tests.ts';

const MOST_SAMPLES = 10;

/** It only emits an event, since a sample counts once the validator and the reference have agreed to it. */
export async function trySamples(
  runtime: Runtime,
  prepared: PreparedProblem,
  { path, runner }: BuiltSolution,
  isLate: () => boolean,
): Promise<void> {
  const files = testFilesOf(prepared.problem)
    .filter(({ answer, args }) => answer && !args)
    .slice(0, MOST_SAMPLES);
  if (files.length === 0) return;
  const judge = await prepared.judge();
  if (isLate()) return;
  const tests = files.map((file) => new FileTest(file, runtime.cache));
  const { sandbox } = runtime;
  const { failed } = await runTests({
    sandbox,
    runner,
    tests,
    judge,
    doubtAbout: prepared.doubtAbout,
    onProgress() {},
  });
  const failure = failed ? { test: failed.test.name, verdict: failed.failure.verdict } : null;
  if (!isLate()) runtime.emit({ type: 'samples', solution: path, count: tests.length, failure });
}

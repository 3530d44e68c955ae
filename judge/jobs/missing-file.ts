import { isAbsolute } from 'node:path';
import type { Comparison } from '../check/compare.ts';
import type { Rejection } from '../languages/diagnose.ts';
import { Runner } from '../languages/runner.ts';
import { release } from '../sandbox/launcher.ts';
import { type Contestant, judge } from './contestant.ts';
import { filesUsedBy } from './hints.ts';
import type { Job } from './job.ts';
import type { Failed } from './run-tests.ts';

/**
 * A C program whose freopen("input.txt") fails reads nothing, and prints garbage. If it passes the same
 * test once it has its file, its answer was never wrong: it failed to open the file, a runtime error.
 */
export async function blameMissingFile(
  job: Job,
  { runner, secrets, options }: Contestant,
  failed: Failed,
  comparison: Comparison,
): Promise<Rejection | undefined> {
  const { test, rejection, outcome } = failed;
  if (rejection.verdict === 'RE' || options.inputFile !== undefined) return undefined;
  const { opened, written } = filesUsedBy(runner.build, outcome.stderr.toString());
  const isNameable = (name: string): boolean => !isAbsolute(name) && /[^./]$/.test(name);
  if (!opened || !isNameable(opened)) return undefined;

  const files = { inputFile: opened, outputFile: written && isNameable(written) ? written : options.outputFile };
  const supplied = new Runner(runner.build, runner.limits, job.cache.scratch, secrets, { ...options, ...files });
  const again = await job.sandbox.shared((slot) => supplied.start(slot, test.input()).outcome);
  const passes = judge(again, supplied, () => test.answer(), comparison) === undefined;
  release(again);
  return passes ? { verdict: 'RE', fault: { reason: `it needs the file ${opened}, which isn't there` } } : undefined;
}

// The reference agrees with the brute force, on the tests that are small enough and on small drawn inputs.
import { basename } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import { CompileError } from '../../languages/language.ts';
import { Runner } from '../../languages/runner.ts';
import type { Runtime } from '../../languages/runtime.ts';
import { readSolution } from '../../languages/source.ts';
import { MaxnError } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import { clip, shellCommand } from '../../model/text.ts';
import { countOf, KB } from '../../model/units.ts';
import { type Check, check } from '../../model/verification.ts';
import { bundleReference } from '../../prepare/modules/classify.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import type { Case, Test } from '../../prepare/test.ts';
import { CaseRunner, type FailedCase } from '../../search/case-runner.ts';
import { caseSourceOf } from '../../search/case-source.ts';

const DRAWN_INPUTS = 200;
const MOST_DRAWN_CELLS = 40;
const LARGEST_TEST_BYTES = 64 * KB;
const BUDGET_MS = 3000;
const LIMITS: Limits = { timeMs: 1000, memoryMB: 2048, outputMB: 64 };
const BATCH = 8;
const SHOWN_CHARACTERS = 300;

type NamedCase = Case & { name?: string };

async function smallCases(prepared: PreparedProblem, tests: Test[]): Promise<NamedCase[]> {
  const listed = tests
    .filter((test) => test.input().length <= LARGEST_TEST_BYTES)
    .map((test) => ({
      name: test.name,
      sizes: test.sizes,
      input: bytesOf(test.input()),
      answer: bytesOf(test.answer()),
    }));
  const source = await caseSourceOf(prepared, 'verify');
  // A draw is often as large as it may be, so each size gets its turn.
  const drawn = await source?.maker.make(
    Array.from({ length: DRAWN_INPUTS }, (_, at) => source.plan.smallerDrawAt(0, at, 2 + (at % MOST_DRAWN_CELLS))),
  );
  if (drawn?.error) throw drawn.error;
  const distinct = new Map(
    [...(drawn?.cases.flatMap((one) => one ?? []) ?? []), ...listed].map((one) => [one.input.toString('latin1'), one]),
  );
  return [...distinct.values()].sort((a, b) => a.input.length - b.input.length);
}

async function runnerOf(runtime: Runtime, path: string): Promise<Runner> {
  // A module may import all that the reference may, so it is bundled as that is.
  const module = await bundleReference(runtime.cache, path);
  try {
    const build = await runtime.builder.build(
      await readSolution(runtime.languages, module?.path ?? path, {}),
      runtime.secrets,
    );
    return new Runner(
      build,
      { ...LIMITS, timeMs: LIMITS.timeMs * runtime.timeScale },
      runtime.cache.scratch,
      runtime.secrets,
    );
  } catch (error) {
    throw error instanceof CompileError ? new MaxnError(`${path} doesn't compile: ${clip(error.message, 500)}`) : error;
  }
}

function disagreement(brute: string, problemName: string, failed: FailedCase & NamedCase): Check {
  const shown = (text: Buffer): string => clip(text.toString().trim().replaceAll('\n', ' / '), SHOWN_CHARACTERS);
  const where = failed.name ? `test ${failed.name}` : 'a drawn input';
  return check('brute', 'failed', `${basename(brute)} on ${where}: ${failed.failure.details.reason}`, [
    `input      ${shown(failed.input)}`,
    `reference  ${shown(failed.answer)}`,
    `brute      ${shown(failed.actual) || '(nothing)'}`,
    `for more   ${shellCommand(['maxn', 'stress', problemName, brute])}`,
  ]);
}

export async function checkBrute(
  runtime: Runtime,
  prepared: PreparedProblem,
  problemName: string,
  tests: Test[],
): Promise<Check> {
  const { problem } = prepared;
  if (!problem.brute) return check('brute', 'skipped', 'the problem names no brute force');
  const name = basename(problem.brute);
  runtime.emit({ type: 'progress', subject: problem.id, activity: `running ${name}` });
  const runner = await runnerOf(runtime, problem.brute);
  const cases = await smallCases(prepared, tests);
  const caseRunner = new CaseRunner(runtime, runner, await prepared.judge(), prepared);
  const endMs = Date.now() + BUDGET_MS * runtime.timeScale;
  let agreed = 0;
  try {
    // Smallest first, until it is too slow: that is what a brute force is allowed to be.
    while (agreed < cases.length && (agreed <= BATCH || Date.now() < endMs)) {
      const { passed, failed } = await caseRunner.run(
        cases.slice(agreed, agreed + BATCH),
        new AbortController().signal,
      );
      agreed += passed;
      if (failed && ['TLE', 'MLE'].includes(failed.failure.verdict)) break;
      if (failed) return disagreement(problem.brute, problemName, failed);
    }
  } finally {
    caseRunner.close();
  }
  if (agreed === 0) return check('brute', 'warning', `no input is small enough for ${name}`);
  const listed = cases.slice(0, agreed).filter((one) => one.name).length;
  const counts = `${countOf(listed, 'test')} and ${countOf(agreed - listed, 'drawn input')}`;
  return check('brute', 'passed', `the reference agrees with ${name} on ${counts}`);
}

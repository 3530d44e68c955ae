import { type Content, chunksOf, readableText, sliceOf } from '../files/content.ts';
import { readTestFile } from '../files/test-file.ts';
import { explainFailure } from '../grading/explain-failure.ts';
import { unjudgedResult } from '../grading/grade-solution.ts';
import { diagnoseDeadThread, stderrOf } from '../languages/diagnose.ts';
import type { Runtime } from '../languages/runtime.ts';
import { MaxnError } from '../model/errors.ts';
import type { RunRecord, RunResult } from '../model/records.ts';
import { KB } from '../model/units.ts';
import { batchRun } from '../prepare/judge/open.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import {
  type BuiltSolution,
  buildSolution,
  checkToolchain,
  describeBuild,
  readSolutionFor,
  verdictOfError,
} from '../prepare/solution.ts';
import { NO_BYTES } from '../sandbox/launcher.ts';
import { runSettingsOf, type SolutionOptions } from './options.ts';
import { openProblem, withRuntime } from './runtime.ts';

export interface RunOptions extends SolutionOptions {
  /** The path of a file to give the solution on stdin. */
  input?: string;
  /** What to give it on stdin, where there is no such file. */
  stdin?: string | Uint8Array;
  /** Use this problem's limits, and give the solution the input in the problem's canonical form. */
  problem?: string;
  /** Gets the whole output, piece by piece. A piece is valid until the returned promise settles. */
  onOutput?: (bytes: Uint8Array) => void | Promise<void>;
}

const RECORDED_BYTES = 64 * KB;

const NOT_RUN = { measurement: null, exitCode: null, stdout: '', truncated: false, stderr: '', fault: null };

const ACCEPTS_ANY_OUTPUT = { run: batchRun(() => undefined) };

async function inputFor(
  { cache, emit }: Runtime,
  prepared: PreparedProblem | undefined,
  options: RunOptions,
): Promise<Content> {
  const { input, stdin = '' } = options;
  const content = input === undefined ? Buffer.from(stdin) : readTestFile(input, cache);
  if (!prepared || prepared.problem.unsupported) return content;
  if (prepared.problem.interactor) {
    const message = `problem ${prepared.problem.id} is interactive, but run starts no interactor: the input stands for all of its replies. To talk with it on a test of your own, use maxn grade with --input`;
    emit({ type: 'warning', message });
    return content;
  }
  try {
    return (await (await prepared.ownInputs()).accept(content, input ?? 'stdin')).input;
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    emit({ type: 'warning', message: `${error.message}; running on it as it is` });
    return content;
  }
}

async function runOnce(
  runtime: Runtime,
  solution: BuiltSolution,
  input: Content,
  { onOutput }: RunOptions,
): Promise<Partial<RunResult>> {
  const { runner } = solution;
  const test = { name: 'input', sizes: null, isMaxN: false, input: () => input, answer: () => NO_BYTES };
  const outcome = await runtime.sandbox.alone((slot) => ACCEPTS_ANY_OUTPUT.run(slot, runner, test).outcome);
  const { cpuMs, wallMs, memoryKiB, exitCode, stdout, limit } = outcome;
  const failure = outcome.failure ?? diagnoseDeadThread(outcome, runner);
  if (failure?.verdict === 'RE') await checkToolchain(runtime, runner.build.language);
  const details = failure && (await explainFailure(runtime, ACCEPTS_ANY_OUTPUT, solution, { test, failure, outcome }));
  if (onOutput) for (const chunk of chunksOf(stdout)) await onOutput(chunk);
  return {
    verdict: failure?.verdict ?? 'AC',
    fault: details ?? null,
    message: failure?.verdict === 'JE' ? failure.details.reason : null,
    exitCode,
    measurement: { cpuMs, wallMs, memoryKiB },
    stdout: readableText(sliceOf(stdout, 0, RECORDED_BYTES)),
    truncated: stdout.length > RECORDED_BYTES || limit === 'output',
    stderr: stderrOf(outcome, runner, RECORDED_BYTES),
    build: describeBuild(runner.build),
  };
}

/** Runs a solution once, alone, and saves the record. No answer is compared. */
export function run(path: string, options: RunOptions = {}): Promise<RunRecord> {
  return withRuntime(options, async (runtime, recorder) => {
    const settings = runSettingsOf(options);
    const prepared = options.problem === undefined ? undefined : await openProblem(runtime, options.problem, options);
    const solution = await readSolutionFor(runtime, prepared?.problem, path, options);
    const input = await inputFor(runtime, prepared, options);
    recorder.folder();
    runtime.emit({ type: 'progress', subject: path, activity: 'building and running' });
    const ended = await buildSolution(runtime, prepared, solution, settings)
      .then((built) => runOnce(runtime, built, input, options))
      .catch(verdictOfError);
    const result: RunResult = { ...unjudgedResult(runtime, prepared, solution, settings), ...NOT_RUN, ...ended };
    return recorder.save('run', { results: [result] as [RunResult] });
  });
}

import type { GradeContext } from '../grading/grade-solution.ts';
import type { RunnerOptions } from '../languages/runner.ts';
import type { Runtime } from '../languages/runtime.ts';
import type { SourceOptions } from '../languages/source.ts';
import { MaxnError } from '../model/errors.ts';
import type { JobEvent } from '../model/events.ts';
import { type Limits, parseOutputMB } from '../model/limits.ts';
import { shellCommand } from '../model/text.ts';
import { parseMB, parseMs } from '../model/units.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { RunSettings } from '../prepare/solution.ts';

/** Where problems and settings are looked for. */
export interface LookupOptions {
  /** A folder or a zip of problems, or the testcase.ac archive, searched after the bundled ones. By default MAXN_PROBLEMS. */
  problems?: string;
  /** By default config.yaml in the user's config folder. */
  config?: string;
}

export interface OperationOptions extends LookupOptions {
  /** Where records go. By default MAXN_RESULTS, or ./results. */
  results?: string;
  /** How many programs may run at once. By default one for each core. */
  jobs?: number;
  /** Multiplies every time limit, for a slower or faster machine. */
  timeScale?: number;
  /** `required` refuses to work below the full sandbox; `off` keeps the limits but not the isolation. */
  sandbox?: 'required' | 'off';
  /** Ends the operation and its programs. It then rejects with the signal's reason. */
  signal?: AbortSignal;
  onEvent?: (event: JobEvent) => void;
}

/** Limits are written as in a spec, such as `2s` and `512MB`. They replace the problem's. */
export interface SolutionOptions extends OperationOptions, SourceOptions, RunnerOptions {
  timeLimit?: string;
  memoryLimit?: string;
  outputLimit?: string;
  /** Build C, C++ and Rust with checks for overflow and bad memory accesses, and allow for what those cost. */
  sanitize?: boolean;
}

export interface TestOptions {
  /** False keeps to a problem's own tests, and derives none from its validator. */
  derived?: boolean;
}

/** What takes the place of a part of the problem. */
export interface PartOptions {
  /** The path of a right solution, which gives the answers. */
  reference?: string;
  /** The path of a program that prints an input for the seed in its first argument, or of a module that exports `generate`. */
  generator?: string;
  /** The path of a program that is called as testlib's checkers are, or of a module that exports `check`. */
  checker?: string;
  /** Numbers may be off by this much, absolutely or relatively. */
  tolerance?: number;
  ignoreCase?: boolean;
}

export interface GradeOptions extends SolutionOptions, TestOptions, PartOptions {
  /** Go on after a failure. */
  allTests?: boolean;
  /** Run only this test, or this group of tests. */
  test?: string;
  /** Grade on this input file alone. Its answer is the reference's, or NAME.out beside it. */
  input?: string;
  /** After a failure, spend a few seconds on finding `failure.smallest`, or `failure.growth` for a timeout. */
  shrink?: boolean;
}

/** Puts the flag before the message of a MaxnError. */
export function naming<T>(flag: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof MaxnError ? new MaxnError(`${flag}: ${error.message}`) : error;
  }
}

/** Throws MaxnError for a limit that can't be read, so an operation calls this before it does any work. */
export function runSettingsOf(options: SolutionOptions): RunSettings {
  const { timeLimit, memoryLimit, outputLimit, allowFork, inputFile, outputFile, sanitize } = options;
  const limits: Partial<Limits> = {};
  if (timeLimit !== undefined) limits.timeMs = naming('--time-limit', () => parseMs(String(timeLimit)));
  if (memoryLimit !== undefined) limits.memoryMB = naming('--memory-limit', () => parseMB(String(memoryLimit)));
  if (outputLimit !== undefined) limits.outputMB = naming('--output-limit', () => parseOutputMB(String(outputLimit)));
  return { limits, allowFork, inputFile, outputFile, sanitize };
}

export function checkCount(flag: string, count: number | undefined, most: number): void {
  if (count === undefined || (Number.isInteger(count) && count >= 1 && count <= most)) return;
  throw new MaxnError(`${flag}: ${count} is not a whole number from 1 to ${most}`);
}

/** The flags that make a command judge a solution as these options did. */
function replayFlags(options: SolutionOptions & PartOptions): string[] {
  const valued = {
    '--problems': options.problems,
    '--config': options.config,
    '--reference': options.reference,
    '--generator': options.generator,
    '--checker': options.checker,
    '--tolerance': options.tolerance,
    '--lang': options.language,
    '--source-root': options.sourceRoot,
    '--time-limit': options.timeLimit,
    '--memory-limit': options.memoryLimit,
    '--output-limit': options.outputLimit,
    '--time-scale': options.timeScale,
    '--input-file': options.inputFile,
    '--output-file': options.outputFile,
  };
  return [
    ...Object.entries(valued).flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)])),
    ...(options.ignoreCase ? ['--ignore-case'] : []),
    ...(options.sanitize ? ['--sanitize'] : []),
    ...(options.allowFork ? ['--allow-fork'] : []),
    ...(options.sandbox === 'off' ? ['--no-sandbox'] : []),
  ];
}

/** A path as an argument that no command mistakes for a flag. */
function asArgument(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

/** The command that grades a solution again as these options did, on the tests that the flags in `which` pick. */
export function replayCommand(
  problem: string | undefined,
  solution: string,
  which: string[],
  options: SolutionOptions & PartOptions,
): string {
  const subjects = [problem ?? [], solution].flat().map(asArgument);
  return shellCommand(['maxn', 'grade', ...subjects, ...which, ...replayFlags(options)]);
}

/** `problem` is as the user named it, if they did. */
export function gradeContextOf(
  runtime: Runtime,
  prepared: PreparedProblem,
  problem: string | undefined,
  options: GradeOptions,
): GradeContext {
  const { allTests, test, input } = options;
  const replay = (path: string, failed: string): string =>
    replayCommand(problem, path, input === undefined ? ['--test', failed] : ['--input', input], options);
  return { runtime, prepared, settings: runSettingsOf(options), replay, allTests, test };
}

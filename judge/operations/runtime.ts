// What every operation starts from, and how it ends.
import { join } from 'node:path';
import { Cache } from '../files/cache.ts';
import { explainFullDisk } from '../files/disk.ts';
import { BUNDLED_PROBLEMS, PACKAGE_ROOT } from '../files/places.ts';
import { ProblemSearchPath, problemRoots } from '../formats/search-path.ts';
import { Builder } from '../languages/builder.ts';
import type { Language } from '../languages/language.ts';
import { closerList, type Runtime } from '../languages/runtime.ts';
import { loadLanguages } from '../languages/table.ts';
import { MaxnError } from '../model/errors.ts';
import { type GivenParts, withGivenParts } from '../prepare/given-parts.ts';
import { type PrepareOptions, prepareProblem } from '../prepare/prepare.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Problem } from '../problem/problem.ts';
import { Recorder, resultsFolderFor } from '../records/results.ts';
import { usableCores } from '../sandbox/cores.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { checkCount, type GradeOptions, type LookupOptions, type OperationOptions } from './options.ts';

const MOST_JOBS = 256;

export function searchPathOf(options: LookupOptions, languages: Language[], cache?: Cache): ProblemSearchPath {
  return new ProblemSearchPath(problemRoots(options.problems), languages, cache);
}

export function preparingFor({ timeLimit, derived }: GradeOptions): PrepareOptions {
  return { skipsTimeLimit: timeLimit !== undefined, derived };
}

/** Prepares it with the parts that the options give in place of its own. */
export async function prepareAsAsked(
  runtime: Runtime,
  read: Problem,
  options: GradeOptions & GivenParts,
  preparing?: PrepareOptions,
): Promise<PreparedProblem> {
  const problem = await withGivenParts(runtime, read, options, problemRoots(options.problems));
  return prepareProblem(runtime, problem, { ...preparingFor(options), ...preparing });
}

/** Finds a problem by its id, alias or path, and prepares it. */
export async function openProblem(
  runtime: Runtime,
  wanted: string,
  options: GradeOptions,
  preparing?: PrepareOptions,
): Promise<PreparedProblem> {
  const problem = await searchPathOf(options, runtime.languages, runtime.cache).find(wanted);
  return prepareAsAsked(runtime, problem, options, preparing);
}

async function openRuntime(options: OperationOptions, atEnd: Runtime['atEnd']): Promise<Runtime> {
  const { jobs = Math.min(usableCores(), MOST_JOBS), timeScale = 1, onEvent, signal } = options;
  checkCount('--jobs', jobs, MOST_JOBS);
  if (!(timeScale >= 0.01 && timeScale <= 100))
    throw new MaxnError(`--time-scale: ${timeScale} is not a factor from 0.01 to 100`);
  const languages = await loadLanguages(options.config);
  problemRoots(options.problems);

  const cache = new Cache();
  atEnd(() => cache.close());
  const sandbox = await Sandbox.open(cache, jobs, options.sandbox !== 'off');
  atEnd(() => sandbox.close());
  const { level, shortfall } = sandbox.status;
  if (options.sandbox === 'required' && level !== 'full') {
    throw new MaxnError(`the full sandbox is required, but the level is "${level}": ${shortfall}`);
  }
  return {
    cache,
    sandbox,
    languages,
    timeScale,
    atEnd,
    // After an abort the programs fail, and that is not worth reporting.
    emit: (event) => (signal?.aborted ? undefined : onEvent?.(event)),
    builder: new Builder(cache, sandbox, timeScale),
    secrets: [cache.root, resultsFolderFor(options.results), BUNDLED_PROBLEMS, join(PACKAGE_ROOT, 'solutions')],
  };
}

/** Does `work` with a fresh runtime. Its processes, threads and scratch files go when it ends or is aborted. */
export async function withRuntime<T>(
  options: OperationOptions,
  work: (runtime: Runtime, recorder: Recorder) => Promise<T>,
): Promise<T> {
  const { signal } = options;
  const started = new Date();
  const { atEnd, end } = closerList();
  signal?.throwIfAborted();
  signal?.addEventListener('abort', end);
  try {
    const runtime = await openRuntime(options, atEnd);
    signal?.throwIfAborted();
    return await work(runtime, new Recorder(runtime, started, options)).catch((error) => {
      throw explainFullDisk(error, runtime.cache.root);
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', end);
    end();
  }
}

// What stress and shrink share: everything before the first failing input is found, and everything after.
import { randomInt } from 'node:crypto';
import { dirname } from 'node:path';
import { keepRegression } from '../../formats/regressions.ts';
import { explainFailure } from '../../grading/explain-failure.ts';
import { unjudgedResult } from '../../grading/grade-solution.ts';
import type { Sizes } from '../../input/model.ts';
import { CompileError } from '../../languages/language.ts';
import type { Runtime } from '../../languages/runtime.ts';
import { causeOf, MaxnError } from '../../model/errors.ts';
import type { Counterexample, StressRecord } from '../../model/records.ts';
import { parseMs } from '../../model/units.ts';
import { lazily } from '../../prepare/lazily.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import {
  type BuiltSolution,
  buildSolution,
  checkToolchain,
  describeBuild,
  readSolutionFor,
} from '../../prepare/solution.ts';
import { testOf } from '../../prepare/test.ts';
import { judgesNewInputs } from '../../problem/problem.ts';
import { saveCounterexample } from '../../records/counterexamples.ts';
import type { Recorder } from '../../records/results.ts';
import { CaseRunner, type FailedCase } from '../../search/case-runner.ts';
import { caseSourceOf } from '../../search/case-source.ts';
import { evidenceOf, explanationOf } from '../../search/evidence.ts';
import { minimise, type SearchContext } from '../../search/minimise.ts';
import { keepBeside } from '../add-test.ts';
import { naming, type PartOptions, replayCommand, runSettingsOf, type SolutionOptions } from '../options.ts';
import { openProblem, prepareAsAsked, withRuntime } from '../runtime.ts';
import { emptyProblem, type LooseProblem, looseSourceOf } from './loose.ts';

export interface ShrinkOptions extends SolutionOptions, PartOptions {
  /** Ends with status 0 for a valid input, in place of the problem's validators. */
  validator?: string;
  /** Decides every input that is drawn. By default a new one, which the record gives. */
  seed?: string;
  /** The most time to spend on shrinking. By default `20s`. */
  shrinkFor?: string;
  /** Add the counterexample to the problem's regression tests. */
  keep?: boolean;
}

export interface StressSession extends SearchContext {
  /** Gives the user's signal. Until this is first called an abort ends everything; afterwards it keeps what was found. */
  begin(): AbortSignal;
}

type FindFailure = (
  session: StressSession,
) => Promise<{ runs: number; largest: Sizes | null; failed: FailedCase | undefined; caveat?: string }>;

interface Call {
  kind: StressRecord['kind'];
  problem: string | LooseProblem;
  path: string;
  options: ShrinkOptions;
}

const NOT_RUN = { runs: 0, searchMs: 0, largest: null, warm: false, interrupted: false, counterexample: null };

export function givenGeneratorOf({ problem, options }: Pick<Call, 'problem' | 'options'>): string | undefined {
  return typeof problem === 'string' ? options.generator : problem.generator;
}

function replayOf({ problem, path, options }: Call, input: string): string {
  const judging = { ...options, generator: undefined };
  // Without a problem, the counterexample's own folder is one.
  if (typeof problem !== 'string') return replayCommand(dirname(input), path, [], { ...judging, reference: undefined });
  return replayCommand(problem, path, ['--input', input], judging);
}

/** If it can't be kept, that costs only a warning: the counterexample itself is saved already. */
function keep(
  { problem, path }: Call,
  { runtime, prepared }: StressSession,
  { input, answer }: FailedCase,
): string | null {
  try {
    return typeof problem === 'string'
      ? keepRegression(prepared.problem, input, answer)
      : keepBeside(path, input, answer);
  } catch (error) {
    runtime.emit({ type: 'warning', message: causeOf(error) });
    return null;
  }
}

async function counterexampleFrom(
  call: Call,
  session: StressSession,
  recorder: Recorder,
  solution: BuiltSolution,
  found: FailedCase,
  budgetMs: number,
): Promise<Counterexample> {
  const { runtime, prepared } = session;
  const signal = session.begin();
  const save = ({ input, answer }: FailedCase): string =>
    saveCounterexample(recorder.folder(), recorder.id(call.kind), input, answer, (saved) => replayOf(call, saved));
  if (found.failure.verdict === 'JE')
    throw new MaxnError(`on the input ${save(found)}, ${found.failure.details.reason}`);
  if (found.failure.verdict === 'RE' && !signal.aborted) await checkToolchain(runtime, solution.runner.build.language);
  const { best, shrinking } = await minimise(session, found, budgetMs, signal);
  // Saved before anything else that takes time, since an interrupted command has only moments left.
  const path = save(best);
  const kept = call.options.keep ? keep(call, session, best) : null;
  const details = signal.aborted
    ? {}
    : await explainFailure(runtime, await prepared.judge(), solution, { ...best, test: testOf(best) });
  const explanation = signal.aborted ? null : await explanationOf(runtime, prepared, best.input);
  const original = { bytes: found.input.length, sizes: found.sizes };
  return {
    ...evidenceOf(best, explanation),
    ...details,
    path,
    replay: replayOf(call, path),
    kept,
    original,
    shrinking,
  };
}

async function openStressable(runtime: Runtime, { problem: given, options }: Call): Promise<PreparedProblem> {
  if (typeof given !== 'string') return prepareAsAsked(runtime, emptyProblem(given), { ...options, ...given });
  const prepared = await openProblem(runtime, given, options);
  const { id, whyNoReference, regressionFolders, unsupported } = prepared.problem;
  if (!judgesNewInputs(prepared.problem))
    throw new MaxnError(
      `problem ${id} has no reference, so new inputs would have no answers${whyNoReference ? `: ${whyNoReference}` : ''}; --reference FILE supplies one`,
    );
  if (options.keep && regressionFolders.length === 0 && !unsupported)
    throw new MaxnError(`--keep adds to the tests of a problem, and maxn doesn't change the package ${id}`);
  return prepared;
}

async function runSession(
  call: Call,
  runtime: Runtime,
  recorder: Recorder,
  begin: () => AbortSignal,
  find: FindFailure,
): Promise<StressRecord> {
  const { kind, path, options } = call;
  const isLoose = typeof call.problem !== 'string';
  const settings = runSettingsOf(options);
  const budgetMs = naming('--shrink-for', () => parseMs(options.shrinkFor ?? '20s'));
  const seed = String(options.seed ?? randomInt(100_000, 1_000_000));
  const prepared = await openStressable(runtime, call);
  const solution = await readSolutionFor(runtime, prepared.problem, path, options);
  recorder.folder();

  runtime.emit({ type: 'progress', subject: path, activity: 'building' });
  await prepared.ownInputs();
  const source = lazily(() => (givenGeneratorOf(call) ? looseSourceOf : caseSourceOf)(prepared, seed));
  // The generators are tried out while the solution builds.
  if (kind === 'stress') source().catch(() => {});
  const problem = isLoose ? null : prepared.problem.id;
  const unjudged = { problem, ...unjudgedResult(runtime, prepared, solution, settings), seed, ...NOT_RUN };
  const built = await buildSolution(runtime, prepared, solution, settings).catch((error) =>
    error instanceof CompileError ? error : Promise.reject(error),
  );
  if (built instanceof CompileError)
    return recorder.save(kind, { ...unjudged, verdict: 'CE' as const, message: built.message });

  const caseRunner = new CaseRunner(runtime, built.runner, await prepared.judge(), prepared);
  const session = { runtime, prepared, caseRunner, source, begin };
  const startedMs = performance.now();
  const { runs, largest, failed, caveat } = await find(session);
  const [searchMs, warm] = [Math.round(performance.now() - startedMs), await caseRunner.runsWarm()];
  const counterexample = failed ? await counterexampleFrom(call, session, recorder, built, failed, budgetMs) : null;
  return recorder.save(kind, {
    ...unjudged,
    verdict: counterexample?.verdict ?? (runs > 0 ? 'AC' : 'JE'),
    message: runs > 0 ? null : (caveat ?? 'it was stopped before any input had been judged'),
    ...(caveat && { caveats: [caveat] }),
    runs,
    searchMs,
    largest,
    warm,
    interrupted: begin().aborted,
    build: describeBuild(built.runner.build),
    counterexample,
  });
}

/** An abort while it sets up ends everything. A later one ends only the search or the shrinking, and the record is saved. */
export async function withStressSession(call: Call, find: FindFailure): Promise<StressRecord> {
  const { signal = new AbortController().signal } = call.options;
  const setUp = new AbortController();
  const abortSetUp = (): void => setUp.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', abortSetUp);
  const begin = (): AbortSignal => {
    signal.removeEventListener('abort', abortSetUp);
    return signal;
  };
  const options = { ...call.options, signal: setUp.signal };
  return withRuntime(options, (runtime, recorder) => runSession(call, runtime, recorder, begin, find)).finally(begin);
}

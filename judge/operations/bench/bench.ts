import { unjudgedResult } from '../../grading/grade-solution.ts';
import { groundsOf } from '../../grading/grounds.ts';
import type { Runtime } from '../../languages/runtime.ts';
import type { BenchRecord, BenchResult } from '../../model/bench-record.ts';
import { MaxnError } from '../../model/errors.ts';
import { parseMs } from '../../model/units.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import { buildSolution, readSolutionFor, verdictOfError } from '../../prepare/solution.ts';
import { type Test, testOf } from '../../prepare/test.ts';
import { judgesNewInputs } from '../../problem/problem.ts';
import { RANDOM, withValues } from '../../problem/recipe.ts';
import { describeMachine } from '../../records/results.ts';
import { noGrowth } from '../../search/timing/ladder.ts';
import { repeatUntilSteady } from '../../search/timing/repeat.ts';
import { naming, replayCommand, runSettingsOf, type SolutionOptions } from '../options.ts';
import { openProblem, withRuntime } from '../runtime.ts';
import { compareWithBaseline, rank, readBaseline } from './compare.ts';
import { SolutionBench } from './solution-bench.ts';

export interface BenchOptions extends SolutionOptions {
  /** The budget, by default `30s`. It starts once everything is built. Tests that there is no time for are named in a caveat. */
  for?: string;
  /** Also search this long, for each solution, for its slowest valid input. */
  hunt?: string;
  /** Decides the hunt's mutations. */
  seed?: string;
  /** An earlier benchmark to compare with: the id or the path of its record. */
  baseline?: string;
}

const LONGEST_FILES = 3;

/** A verdict rests on the first pass, so a tiny budget doesn't cut that short. */
const LEAST_FIRST_PASS_MS = 3000;

const UNMEASURED = {
  worst: null,
  families: [],
  startupMs: null,
  ...noGrowth('it did not run'),
  rank: null,
  hunt: null,
  versusFastest: null,
  versusBaseline: null,
  failure: null,
};

function longestOf(tests: Test[]): Test[] {
  const lengths = new Map(tests.map((test) => [test, test.input().length]));
  return tests.toSorted((a, b) => lengths.get(b)! - lengths.get(a)!).slice(0, LONGEST_FILES);
}

/** The max-N tests. A problem that has none gets drawn ones, or else its longest inputs serve. */
async function familiesOf(prepared: PreparedProblem, tests: Test[]): Promise<Test[]> {
  const largest = tests.filter(({ isMaxN }) => isMaxN);
  if (largest.length > 0) return largest;
  const { problem } = prepared;
  const space = judgesNewInputs(problem) && (await prepared.inputModel()).model.sizes;
  if (space && !problem.declaration && !problem.derivesTests && !problem.interactor) {
    const derived = (await prepared.derivedTests()).tests.filter(({ isMaxN }) => isMaxN);
    // A package's own tests are made to be hard, so the longest of them are timed too.
    return [...longestOf(tests), ...derived];
  }
  if (space && problem.declaration) {
    const inputs = await prepared.inputs();
    // A validator may forbid all sizes to be at their largest together.
    const valid = await inputs.generate(withValues(RANDOM, space.largest), 'bench', 0, 'max-N').catch(() => undefined);
    if (valid) return [testOf(await (await prepared.answers()).answer(valid, 'a max-N input'), 'max-N')];
  }
  return longestOf(tests);
}

async function measure({ emit }: Runtime, benches: SolutionBench[], budgetMs: number): Promise<void> {
  const deadlineMs = performance.now() + budgetMs;
  const say = (subject: string, activity: string, done?: number): void =>
    emit({ type: 'progress', subject, activity, done });
  const firstPassEndMs = Math.max(deadlineMs, performance.now() + LEAST_FIRST_PASS_MS);
  // What one solution doesn't use of its share goes to those after it, and then to those that it was too little for.
  const runFirstPasses = async (waiting: SolutionBench[]): Promise<void> => {
    for (const [at, bench] of waiting.entries())
      await bench.runFirstPass((firstPassEndMs - performance.now()) / (waiting.length - at));
  };
  await runFirstPasses(benches);
  await runFirstPasses(benches.filter((bench) => bench.wantsFirstPass));
  const shareMs = (deadlineMs - performance.now()) / benches.length;
  for (const bench of benches) {
    say(bench.path, 'timing a ladder of sizes');
    await bench.measureGrowth(shareMs);
  }
  const families = benches.map((bench) => bench.families);
  await repeatUntilSteady(families, deadlineMs, (round) => say('every family', 'repeating until steady, round', round));
}

/** Times solutions on every max-N family of a problem, alone on the machine and by turns, and saves the record. */
export function bench(problem: string, solutions: string | string[], options: BenchOptions = {}): Promise<BenchRecord> {
  return withRuntime(options, async (runtime, recorder) => {
    const paths = [solutions].flat();
    if (paths.length === 0) throw new MaxnError('name at least one solution to benchmark');
    const settings = runSettingsOf(options);
    const budgetMs = naming('--for', () => parseMs(options.for ?? '30s'));
    const huntMs = options.hunt === undefined ? 0 : naming('--hunt', () => parseMs(options.hunt!));
    const prepared = await openProblem(runtime, problem, options);
    const { id } = prepared.problem;
    if (huntMs > 0 && !(judgesNewInputs(prepared.problem) && (await prepared.inputModel()).model.sizes)) {
      const why = judgesNewInputs(prepared.problem) && (await prepared.inputModel()).whyUntraced;
      throw new MaxnError(
        `--hunt needs a problem with a reference, and a declared input or a testlib validator${why ? `; ${why}` : ''}`,
      );
    }
    const files = await Promise.all(paths.map((path) => readSolutionFor(runtime, prepared.problem, path, options)));
    const folder = recorder.folder();
    const baseline = options.baseline === undefined ? undefined : readBaseline(folder, options.baseline, id, paths);

    runtime.emit({ type: 'progress', subject: id, activity: 'building' });
    const building = files.map((solution) =>
      buildSolution(runtime, prepared, solution, settings).catch(verdictOfError),
    );
    const empty = Promise.allSettled(files.map(({ language }) => runtime.builder.buildEmptyProgram(language)));
    const [testSet, builds] = await Promise.all([prepared.tests(), Promise.all(building), empty]);
    const { tests, hash } = testSet;
    if (tests.every(({ isUnchecked, derived }) => isUnchecked && !derived))
      throw new MaxnError(`no test of problem ${id} has an answer, so nothing could tell a right solution`);
    const families = await familiesOf(prepared, tests);
    const outcomes = builds.map((solution) =>
      'verdict' in solution
        ? solution
        : new SolutionBench({ runtime, prepared, solution, failed: undefined }, families, tests),
    );
    const benches = outcomes.filter((outcome) => outcome instanceof SolutionBench);
    await measure(runtime, benches, budgetMs);
    if (huntMs > 0) for (const one of benches) await one.hunt(huntMs, String(options.seed ?? 1));

    const results: BenchResult[] = [];
    for (const [at, outcome] of outcomes.entries()) {
      const replay = (which: string[]): string => replayCommand(problem, paths[at]!, which, options);
      const saving = { folder, prefix: `${recorder.id('bench')}-${at + 1}`, replay };
      const measured = outcome instanceof SolutionBench ? await outcome.result(tests, saving) : outcome;
      const unjudged = unjudgedResult(runtime, prepared, files[at]!, settings);
      const grounds = groundsOf(prepared, testSet, outcome instanceof SolutionBench ? outcome.leftOut : undefined);
      const caveats = [...(outcome instanceof SolutionBench ? outcome.caveats : []), ...(grounds.caveats ?? [])];
      const said = { ...grounds, ...(caveats.length > 0 && { caveats }) };
      results.push({ problem: id, ...unjudged, ...UNMEASURED, testsHash: hash, ...said, ...measured });
    }
    rank(results);
    for (const message of baseline ? compareWithBaseline(results, baseline, describeMachine()) : [])
      runtime.emit({ type: 'warning', message });
    return recorder.save('bench', { budgetMs, results });
  });
}

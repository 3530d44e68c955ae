import { statusOf } from '../files/read.ts';
import { type GradeContext, gradeSolutions } from '../grading/grade-solution.ts';
import type { FailedTest } from '../grading/run-tests.ts';
import type { Runtime } from '../languages/runtime.ts';
import { languageByExtension } from '../languages/source.ts';
import { MaxnError } from '../model/errors.ts';
import type { GradeRecord, GradeResult, TestFailure } from '../model/records.ts';
import { isDerivedName } from '../prepare/derived/plan.ts';
import { planTests, selectTests } from '../prepare/plan.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import { type BuiltSolution, readSolutionFor } from '../prepare/solution.ts';
import { type GradeOptions, gradeContextOf, runSettingsOf } from './options.ts';
import { openProblem, withRuntime } from './runtime.ts';

export type { GradeOptions };

/** A derived test is large, and takes longer to cut down. */
const SHRINK_MS = { own: 2000, derived: 5000 };

/** The smallest input that fails as the test did or, for a timeout, how the time grows. */
async function smallestOrGrowth(
  runtime: Runtime,
  prepared: PreparedProblem,
  solution: BuiltSolution,
  failed: FailedTest,
): Promise<Pick<TestFailure, 'smallest' | 'growth'>> {
  const {
    test,
    failure: { verdict },
  } = failed;
  const budgetMs = SHRINK_MS[test.derived ? 'derived' : 'own'];
  if (verdict === 'TLE' && test.derived) {
    const { measureGrowth } = await import('../search/timing/ladder.ts');
    const timed = { runtime, prepared, solution, failed: undefined };
    const { growth, timeout } = await measureGrowth(timed, test, true, performance.now() + budgetMs);
    return timeout ? { growth: { exponent: growth?.exponent ?? null, largestFitting: timeout.largestFitting } } : {};
  }
  const isWorthIt = verdict === 'WA' || (test.derived && (verdict === 'RE' || verdict === 'PE'));
  const hasModel = prepared.problem.declaration || prepared.problem.derivesTests;
  if (!isWorthIt || !hasModel || !(await prepared.inputModel()).model.sizes) return {};
  const smallest = await (await import('../search/smallest.ts')).smallestLike(
    runtime,
    prepared,
    solution,
    failed,
    budgetMs,
  );
  return smallest ? { smallest } : {};
}

/** Asking a toolchain for its version takes as long as reading a spec, so the two overlap. The build reports any error. */
function locateAhead({ builder, languages }: Runtime, paths: string[]): void {
  for (const language of paths.flatMap((path) => languageByExtension(languages, path) ?? []))
    builder.toolchainOf(language).catch(() => {});
}

export function isFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() ?? false;
}

/**
 * Grades solutions to a problem, which is an id, an alias or a path, and saves the record.
 * A folder among them stands for the submissions of a class, which are kept from each other.
 * Rejects with MaxnError for a wrong call. An error of the problem's code or of a toolchain is the verdict `JE`.
 */
export function grade(problem: string, solutions: string | string[], options: GradeOptions = {}): Promise<GradeRecord> {
  return gradeWith(problem, [solutions].flat(), options, {});
}

export function gradeWith(
  problem: string,
  paths: string[],
  options: GradeOptions,
  hooks: Pick<GradeContext, 'firstTests' | 'onSources'>,
): Promise<GradeRecord> {
  return withRuntime(options, async (runtime, recorder) => {
    if (paths.length === 0) throw new MaxnError('name at least one solution to grade');
    runSettingsOf(options);
    locateAhead(runtime, paths);
    const prepared = await openProblem(runtime, problem, options, { onlyInput: options.input });
    const { id, lacksReference, unsupported } = prepared.problem;
    if (options.test !== undefined && !isDerivedName(prepared.problem, options.test))
      selectTests(planTests(prepared.problem), options.test);
    if (lacksReference && !unsupported)
      runtime.emit({
        type: 'warning',
        message: `problem ${id} has no reference that runs here; --reference FILE supplies one`,
      });
    if (paths.some(isFolder)) {
      const { gradeClass } = await import('./scan/grade-class.ts');
      return recorder.save(
        'grade',
        await gradeClass({ runtime, prepared, problem, options }, paths, recorder.folder()),
      );
    }
    const solutions = await Promise.all(paths.map((path) => readSolutionFor(runtime, prepared.problem, path, options)));
    recorder.folder();

    // The verdict stands, whatever the problem's code does on other inputs.
    const warn = (error: unknown): Record<string, never> => {
      if (!(error instanceof MaxnError)) throw error;
      runtime.emit({ type: 'warning', message: error.message });
      return {};
    };
    const shrink: GradeContext['shrink'] = async (solution, failed) =>
      options.shrink ? smallestOrGrowth(runtime, prepared, solution, failed).catch(warn) : {};
    const context = { ...gradeContextOf(runtime, prepared, problem, options), ...hooks, shrink };
    runtime.emit({
      type: 'progress',
      subject: paths.length === 1 ? paths[0]! : `${paths.length} solutions`,
      activity: 'building',
    });
    const results: GradeResult[] = [];
    for await (const result of gradeSolutions(context, solutions)) {
      results.push(result);
      runtime.emit({ type: 'result', result });
    }
    return recorder.save('grade', { results });
  });
}

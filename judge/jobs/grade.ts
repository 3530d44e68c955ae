import { dirname, resolve } from 'node:path';
import { isInside } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import { usedMs } from '../languages/diagnose.ts';
import { readSolution, type Solution } from '../languages/source.ts';
import { MaxnError } from '../model/errors.ts';
import type { Failure, GradeRecord, GradeResult, MaxNResult } from '../model/records.ts';
import { suggest } from '../model/text.ts';
import { arbiterOf } from '../problem/arbiter.ts';
import type { Problem, Test, TestSet } from '../problem/problem.ts';
import { withOnlyInput } from '../problem/test-files.ts';
import { planTests } from '../problem/test-set.ts';
import { type Contestant, describeBuild, enter, limitsOf, verdictOfError } from './contestant.ts';
import { describeFailure } from './failure.ts';
import { type Job, withJob } from './job.ts';
import { blameMissingFile } from './missing-file.ts';
import { givenLimits, replayCommand, type SolutionOptions } from './options.ts';
import { type Failed, runTests, type Trial } from './run-tests.ts';

export interface GradeOptions extends SolutionOptions {
  /** Go on after a failure. */
  allTests?: boolean;
  /** Run only this test, or this group of tests. */
  test?: string;
  /** Grade on this input file alone. Its answer is the reference's, or NAME.out beside it. */
  input?: string;
  /** After a wrong answer, spend up to two seconds on finding a smaller input, for `failure.smallest`. */
  shrink?: boolean;
}

/** What watching adds to grading. */
export interface WatchHooks {
  /** A test to run before the others, by solution. */
  firstTests?: Map<string, string>;
  /** Gets the other files that a solution was built from. */
  onSources?(paths: string[]): void;
}

/** What one solution is graded against. */
interface Exam {
  job: Job;
  problem: Problem;
  /** As the user named it. */
  problemName: string;
  options: GradeOptions;
  hooks: WatchHooks;
}

export function selectTests<T extends { name: string }>(tests: T[], wanted: string): T[] {
  const exact = tests.filter(({ name }) => name === wanted);
  const chosen = exact.length > 0 ? exact : tests.filter(({ name }) => name.startsWith(`${wanted}/`));
  if (chosen.length > 0) return chosen;
  throw new MaxnError(
    `unknown test "${wanted}"; ${suggest(
      wanted,
      tests.map(({ name }) => name),
    )}`,
  );
}

function testsToRun(tests: Test[], { test }: GradeOptions, firstTest: string | undefined): Test[] {
  const chosen = test === undefined ? tests : selectTests(tests, test);
  return [...chosen.filter(({ name }) => name === firstTest), ...chosen.filter(({ name }) => name !== firstTest)];
}

function slowestMaxN(trials: Trial[], limitMs: number): MaxNResult | null {
  const [slowest] = trials.filter(({ test }) => test.isMaxN).sort((a, b) => usedMs(b.result) - usedMs(a.result));
  if (!slowest) return null;
  const { name, verdict, cpuMs, wallMs, memoryKiB } = slowest.result;
  return {
    test: name,
    verdict,
    stopped: slowest.stopped,
    sizes: slowest.test.sizes!,
    cpuMs,
    wallMs,
    memoryKiB,
    limitMs,
  };
}

async function failureOf(exam: Exam, path: string, contestant: Contestant, failed: Failed): Promise<Failure> {
  const { job, problem, problemName, options } = exam;
  const which = options.input === undefined ? ['--test', failed.test.name] : ['--input', options.input];
  const failure = await describeFailure(job, contestant, failed, replayCommand(problemName, path, which, options));
  if (!options.shrink || failed.rejection.verdict !== 'WA') return failure;
  const { smallestLike } = await import('./stress/smallest.ts');
  return { ...failure, smallest: await smallestLike(job, problem, contestant.runner, failed) };
}

async function gradeOne(
  exam: Exam,
  path: string,
  solution: Solution,
  entering: Promise<Contestant>,
  loading: Promise<TestSet>,
): Promise<GradeResult> {
  const { job, problem, options, hooks } = exam;
  const limits = limitsOf(job, problem, solution.language, options);
  const result: GradeResult = {
    problem: problem.id,
    solution: path,
    language: solution.language.id,
    verdict: 'JE',
    sandbox: job.sandbox.status.level,
    maxN: null,
    tests: [],
    testCount: 0,
    testsHash: null,
    failure: null,
    message: null,
    limits,
    build: null,
  };
  try {
    const testSet = await loading;
    const tests = testsToRun(testSet.tests, options, hooks.firstTests?.get(path));
    Object.assign(result, { testCount: tests.length, testsHash: testSet.hash });
    const arbiter = await arbiterOf(job, problem);
    const contestant = await entering;
    const { runner } = contestant;
    hooks.onSources?.(runner.build.dependencies ?? []);
    result.build = describeBuild(runner.build);
    const { trials, failed } = await runTests({
      sandbox: job.sandbox,
      runner,
      tests,
      arbiter,
      allTests: options.allTests ?? false,
      progress: (done) => job.emit({ type: 'progress', subject: path, activity: 'testing', done, total: tests.length }),
    });
    const lack = failed && (await blameMissingFile(job, contestant, failed, arbiter));
    if (lack) {
      failed.rejection = lack;
      trials.find(({ test }) => test === failed.test)!.result.verdict = lack.verdict;
    }
    return {
      ...result,
      verdict: failed?.rejection.verdict ?? 'AC',
      message:
        failed?.rejection.verdict === 'JE' ? `on test ${failed.test.name}, ${failed.rejection.fault.reason}` : null,
      maxN: slowestMaxN(trials, limits.timeMs),
      tests: trials.map((trial) => trial.result),
      failure: failed ? await failureOf(exam, path, contestant, failed) : null,
    };
  } catch (error) {
    const ending = verdictOfError(error);
    // A build that failed has no list of its files, but its messages name those at fault.
    const named = [...ending.message.matchAll(/^\s*(?:--> )?([^:\n]+):\d+/gm)].map(([, file]) =>
      resolve(dirname(solution.source.path), file!),
    );
    hooks.onSources?.(named.filter((file) => isInside(file, solution.source.root) && statusOf(file)?.isFile()));
    return { ...result, ...ending };
  }
}

/**
 * Grades solutions to a problem, which is an id, an alias or a path, and saves the record.
 * Rejects with MaxnError for a faulty call. A fault of the problem's code or of a toolchain is the verdict `JE`.
 */
export function grade(problem: string, solutions: string | string[], options: GradeOptions = {}): Promise<GradeRecord> {
  return gradeWith(problem, [solutions].flat(), options, {});
}

export function gradeWith(
  problem: string,
  paths: string[],
  options: GradeOptions,
  hooks: WatchHooks,
): Promise<GradeRecord> {
  return withJob(options, async (job) => {
    if (paths.length === 0) throw new MaxnError('name at least one solution to grade');
    givenLimits(options);
    const found = await job.findProblem(problem);
    const exam: Exam = {
      job,
      problem: options.input === undefined ? found : withOnlyInput(found, options.input),
      problemName: problem,
      options,
      hooks,
    };
    if (options.test !== undefined) selectTests(planTests(exam.problem), options.test);
    const read = await Promise.all(
      paths.map((path) => readSolution(job.languages, path, options, found.buildSettings[resolve(path)])),
    );
    job.resultsFolder();

    // Everything is built before anything is timed.
    const subject = paths.length === 1 ? paths[0]! : `${paths.length} solutions`;
    job.emit({ type: 'progress', subject, activity: 'building' });
    const entering = read.map((solution) => enter(job, exam.problem, solution, options));
    const loading = job.testsOf(exam.problem);
    await Promise.allSettled([loading, arbiterOf(job, exam.problem), ...entering]);

    const results: GradeResult[] = [];
    for (const [at, path] of paths.entries()) {
      results.push(await gradeOne(exam, path, read[at]!, entering[at]!, loading));
      job.emit({ type: 'result', result: results[at]! });
    }
    return job.record('grade', { results });
  });
}

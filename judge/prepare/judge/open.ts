import type { JudgedOutcome } from '../../check/failures.ts';
import { diagnose, orDeadThread } from '../../languages/diagnose.ts';
import type { ProblemPrograms } from '../programs.ts';
import { comparisonOf, eitherOf, openChecker } from './checker.ts';
import { type CheckOutput, NOT_JUDGED, type TestJudge } from './test-judge.ts';

/** A run on a given input, whose output is checked once it has ended. */
export function batchRun(checkOutput: CheckOutput): TestJudge['run'] {
  return (slot, runner, test, stackKiB) => {
    const run = runner.start(
      slot,
      test.input(),
      stackKiB ? { limits: { ...runner.program.limits, stackKiB } } : undefined,
    );
    let isCancelled = false;
    const outcome = run.outcome.then(async (ended): Promise<JudgedOutcome> => {
      if (isCancelled) return { ...ended, cancelled: true, failure: NOT_JUDGED };
      const check = (): ReturnType<CheckOutput> =>
        test.isUnchecked ? undefined : checkOutput(slot, test, ended.stdout);
      const failure = diagnose(ended, runner) ?? orDeadThread(await check(), ended, runner);
      return { ...ended, failure };
    });
    // A run that is queued behind another is awaited only later.
    outcome.catch(() => {});
    const cancel = (): void => {
      isCancelled = true;
      run.cancel();
    };
    return { outcome, cancel };
  };
}

/** Builds the problem's checker and interactor, so the caller must hold no job slot. Throws MaxnError. */
export async function openJudge(programs: ProblemPrograms): Promise<TestJudge> {
  const { checker, interactor, comparesFirst } = programs.problem;
  const checking = checker && openChecker(programs, checker);
  const fileHashes = programs.filesRead;
  if (interactor) {
    const checkOutput = checking?.then((opened) => opened.checkOutput);
    const opening = import('./interactive.ts').then(({ interactiveJudge }) =>
      interactiveJudge(programs, interactor, checkOutput),
    );
    return { ...(await Promise.all([opening, checkOutput]))[0], fileHashes };
  }
  const [comparison, opened] = [comparisonOf(programs.problem), await checking];
  const { checkOutput, acceptsAll } = opened && comparesFirst ? eitherOf(comparison, opened) : (opened ?? comparison);
  return { run: batchRun(checkOutput), checkOutput, acceptsAll, fileHashes };
}

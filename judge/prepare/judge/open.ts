import { failureByComparison, type JudgedOutcome } from '../../check/failures.ts';
import { trimmed } from '../../check/trim.ts';
import { bytesOf, type Content } from '../../files/content.ts';
import { diagnose, orDeadThread } from '../../languages/diagnose.ts';
import type { JurySource } from '../../problem/problem.ts';
import type { ProblemPrograms } from '../programs.ts';
import { failureOfCall, openJuryModule, openJuryProgram } from './jury.ts';
import { type CheckOutput, dataOf, NOT_JUDGED, type TestJudge } from './test-judge.ts';

async function openChecker(programs: ProblemPrograms, checker: JurySource): Promise<CheckOutput> {
  if (checker.protocol === 'function') {
    const thread = programs.thread({ jury: await openJuryModule(programs, 'checker', checker.path) });
    return (_, test, output) => {
      const call = thread.call('check', bytesOf(test.input()), bytesOf(output), bytesOf(test.answer()));
      return failureOfCall('checker', checker.path, call);
    };
  }
  const program = await openJuryProgram(programs, 'checker', checker);
  const tidy = (text: Content): Content => (checker.wantsTrimmed ? trimmed(text) : text);
  return (slot, test, output) => {
    const data = dataOf(programs.problem, test);
    return program.check(slot, { ...data, answer: tidy(data.answer) }, tidy(output));
  };
}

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
  const { checker, interactor, comparison, newTestRules } = programs.problem;
  const checking = checker && openChecker(programs, checker);
  const fileHashes = programs.filesRead;
  if (interactor) {
    const opening = import('./interactive.ts').then(({ interactiveJudge }) =>
      interactiveJudge(programs, interactor, checking),
    );
    return { ...(await Promise.all([opening, checking]))[0], fileHashes };
  }
  const compare: CheckOutput = (_, test, output) =>
    failureByComparison(test.answer(), output, (test.rules ?? newTestRules)?.comparison ?? comparison);
  const checkOutput = (await checking) ?? compare;
  return { run: batchRun(checkOutput), checkOutput, fileHashes };
}

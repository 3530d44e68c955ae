// What judges an output: a comparison with the answer, a checker function, or a checker program.
import { failureByComparison } from '../../check/failures.ts';
import type { TestData } from '../../check/jury-program.ts';
import { trimmed } from '../../check/trim.ts';
import { WarmChecker } from '../../check/warm-checker.ts';
import { bytesOf, type Content } from '../../files/content.ts';
import type { Failure } from '../../languages/diagnose.ts';
import type { JurySource, Problem } from '../../problem/problem.ts';
import type { ProblemPrograms } from '../programs.ts';
import type { Test } from '../test.ts';
import { failureOfCall, openJuryModule, openJuryProgram } from './jury.ts';
import { type AcceptsAll, type CheckOutput, dataOf } from './test-judge.ts';

interface Checker {
  checkOutput: CheckOutput;
  acceptsAll: AcceptsAll;
}

/** A checker that needs no job slot. */
function inProcess(check: (test: Test, output: Content) => ReturnType<CheckOutput>): Checker {
  return {
    checkOutput: (_, test, output) => check(test, output),
    async acceptsAll(tests, outputs) {
      const accepted: boolean[] = [];
      for (const [at, test] of tests.entries()) accepted.push(!(await check(test, outputs[at]!)));
      return accepted;
    },
  };
}

export function comparisonOf({ comparison, newTestRules }: Problem): Checker {
  return inProcess((test, output) =>
    failureByComparison(test.answer(), output, (test.rules ?? newTestRules)?.comparison ?? comparison),
  );
}

/** Accepts what either does. A rejection has the second one's reason. */
export function eitherOf(first: Checker, second: Checker): Checker {
  return {
    checkOutput: async (...call) => (await first.checkOutput(...call)) && second.checkOutput(...call),
    async acceptsAll(tests, outputs) {
      const byFirst = await first.acceptsAll(tests, outputs);
      if (byFirst.every(Boolean)) return byFirst;
      return (await second.acceptsAll(tests, outputs)).map((isAccepted, at) => isAccepted || byFirst[at]!);
    },
  };
}

async function openFunction(programs: ProblemPrograms, { path }: JurySource): Promise<Checker> {
  const thread = programs.thread({ jury: await openJuryModule(programs, 'checker', path) });
  return inProcess((test, output): Promise<Failure | undefined> => {
    const call = thread.call('check', bytesOf(test.input()), bytesOf(output), bytesOf(test.answer()));
    return failureOfCall('checker', path, call);
  });
}

async function openProgram(programs: ProblemPrograms, source: JurySource): Promise<Checker> {
  const { runtime, problem } = programs;
  const program = await openJuryProgram(programs, 'checker', source);
  const tidy = (text: Content): Content => (source.wantsTrimmed ? trimmed(text) : text);
  const tidyData = (test: Test): TestData => {
    const data = dataOf(problem, test);
    return { ...data, answer: tidy(data.answer) };
  };
  const checkOutput: CheckOutput = (slot, test, output) => program.check(slot, tidyData(test), tidy(output));
  let warm: WarmChecker | undefined;
  return {
    checkOutput,
    async acceptsAll(tests, outputs) {
      warm ??= new WarmChecker(runtime, program.protocol, program.runner);
      const checks = tests.map((test, at) => ({ ...tidyData(test), output: bytesOf(tidy(outputs[at]!)) }));
      const accepted = await warm.accepts(checks);
      for (const [at, test] of tests.entries())
        accepted[at] ||= !(await runtime.sandbox.shared(async (slot) => checkOutput(slot, test, outputs[at]!)));
      return accepted;
    },
  };
}

export function openChecker(programs: ProblemPrograms, source: JurySource): Promise<Checker> {
  return source.protocol === 'function' ? openFunction(programs, source) : openProgram(programs, source);
}

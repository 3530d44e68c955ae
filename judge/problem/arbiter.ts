// Starts and judges the runs of one problem: by comparison, by its checker, or in talk with its interactor.
import type { Matter } from '../check/referee-program.ts';
import { type Ruling, ruleByComparison } from '../check/ruling.ts';
import type { Content } from '../files/content.ts';
import { diagnose } from '../languages/diagnose.ts';
import type { Runner } from '../languages/runner.ts';
import type { Workbench } from '../languages/workbench.ts';
import { MaxnError } from '../model/errors.ts';
import type { Outcome, Run } from '../sandbox/launcher.ts';
import type { Slot } from '../sandbox/sandbox.ts';
import { type Problem, type Test, type TestRules, testFilesOf } from './problem.ts';
import type { Checker } from './referee/open.ts';

export type Posed = Pick<Test, 'input' | 'answer' | 'rules'>;

export interface Judged {
  outcome: Outcome;
  rejection: Ruling;
}

/** A referee's own failure is a ruling of `JE`, so that it takes its place in the order of the tests. */
export class Arbiter {
  /** The files that its referees were made from. */
  readonly sources: string[];
  readonly #workbench: Workbench;
  readonly #problem: Problem;
  readonly #checker: Checker | undefined;
  /** Where every test has rules, a new input is judged as the last test is. */
  readonly #usualRules: TestRules | undefined;

  constructor(workbench: Workbench, problem: Problem, checker?: Checker) {
    this.#workbench = workbench;
    this.#problem = problem;
    this.#checker = checker;
    this.sources = checker?.sources ?? [];
    const files = testFilesOf(problem);
    this.#usualRules = files.every(({ rules }) => rules) ? files.at(-1)?.rules : undefined;
  }

  start(slot: Slot, runner: Runner, test: Posed): Run {
    return runner.start(slot, test.input());
  }

  /** Judges a run that `start` began in this slot. A promise only where a referee has to be asked. */
  judge(slot: Slot, runner: Runner, test: Posed, outcome: Outcome): Ruling | Promise<Ruling> {
    return diagnose(outcome, runner) ?? this.judgeOutputIn(slot, test, outcome.stdout);
  }

  /** Starts one run and judges it. The caller releases the outcome. */
  async run(slot: Slot, runner: Runner, test: Posed): Promise<Judged> {
    const outcome = await this.start(slot, runner, test).outcome;
    return { outcome, rejection: await this.judge(slot, runner, test, outcome) };
  }

  /** Judges a given output. It may need a job slot, so a caller that holds one uses `judgeOutputIn`. */
  async judgeOutput(test: Posed, output: Content): Promise<Ruling> {
    if (!this.#checker) return this.#compare(test, output);
    return this.#workbench.sandbox.shared(async (slot) => this.judgeOutputIn(slot, test, output));
  }

  judgeOutputIn(slot: Slot, test: Posed, output: Content): Ruling | Promise<Ruling> {
    return this.#checker ? this.#checker.check(slot, this.#matterOf(test), output) : this.#compare(test, output);
  }

  #compare(test: Posed, output: Content): Ruling {
    const comparison = (test.rules ?? this.#usualRules)?.comparison ?? this.#problem.comparison;
    return ruleByComparison(test.answer(), output, comparison);
  }

  #matterOf(test: Posed): Matter {
    const words = (test.rules ?? this.#usualRules)?.refereeArguments ?? [];
    return { input: test.input(), answer: test.answer(), words };
  }
}

async function open(workbench: Workbench, problem: Problem): Promise<Arbiter> {
  if (problem.interactor) throw new MaxnError(`problem ${problem.id} is interactive, which is not supported`);
  if (!problem.checker) return new Arbiter(workbench, problem);
  const { openChecker } = await import('./referee/open.ts');
  return new Arbiter(workbench, problem, await openChecker(workbench, problem, problem.checker));
}

const opened = new WeakMap<Workbench, WeakMap<Problem, Promise<Arbiter>>>();

/** One for each job and problem. It builds the referees, so the caller must hold no job slot. Throws MaxnError. */
export function arbiterOf(workbench: Workbench, problem: Problem): Promise<Arbiter> {
  const arbiters = opened.get(workbench) ?? new WeakMap();
  opened.set(workbench, arbiters);
  if (!arbiters.has(problem)) arbiters.set(problem, open(workbench, problem));
  return arbiters.get(problem)!;
}

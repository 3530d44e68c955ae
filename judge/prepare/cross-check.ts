// For a problem whose tests may contradict each other, and which its users can't mend, as in the archive.
import { basename } from 'node:path';
import { InvalidInput } from '../input/model.ts';
import { MaxnError } from '../model/errors.ts';
import { countOf } from '../model/units.ts';
import type { Problem } from '../problem/problem.ts';
import type { AnswerMaker, Reference } from './answers.ts';
import { CodeError } from './errors.ts';
import type { Case } from './test.ts';

class Contradiction extends MaxnError {}

/** Has each of the reference's answers confirmed, and keeps the reasons why tests were left out. */
export class CrossCheck {
  readonly #problem: Problem;
  readonly #answers: AnswerMaker;
  readonly #reasons: string[] = [];
  #secondReference: Promise<Reference | undefined>;

  constructor(problem: Problem, answers: AnswerMaker) {
    this.#problem = problem;
    this.#answers = answers;
    const second = async (): Promise<Reference> => answers.reference((await answers.reference()).path);
    // With a checker there are many right answers, so the checker confirms them.
    this.#secondReference = problem.checker ? Promise.resolve(undefined) : second().catch(() => undefined);
  }

  /** Throws unless the checker, or else a second reference, agrees with an answer that the first reference gave. */
  async confirm(name: string, made: Case): Promise<void> {
    const { checker } = this.#problem;
    const output = checker ? made.answer : await this.#secondAnswer(made.input);
    const failure = output && (await this.#answers.disagreement(made, output));
    if (!failure) return;
    const first = (await this.#answers.reference()).path;
    const other = checker ? 'the checker' : basename((await this.#answers.reference(first)).path);
    const why = checker ? `: ${failure.details.reason}` : '';
    throw new Contradiction(`${basename(first)} and ${other} disagree on test ${name}${why}`);
  }

  /** Notes why a test is left out. A crash or a timeout may be due to this machine, and is thrown on. */
  leaveOut(error: unknown): void {
    const isDoubt =
      error instanceof Contradiction || (error instanceof MaxnError && error.cause instanceof InvalidInput);
    if (!isDoubt) throw error;
    this.#reasons.push(error.message);
  }

  /** Says which tests were left out. Throws if no others were kept. */
  caveats(kept: number): string[] {
    const [reason] = this.#reasons;
    if (kept === 0) throw new MaxnError(this.#reasons.length > 1 ? `every test is in doubt: ${reason}` : reason);
    return reason ? [`${countOf(this.#reasons.length, 'test')} left out: ${reason}`] : [];
  }

  /** A second reference is often a brute force, so one that fails is not asked again. */
  async #secondAnswer(input: Buffer): Promise<Buffer | undefined> {
    try {
      return await (await this.#secondReference)?.program.run(input);
    } catch (error) {
      if (!(error instanceof CodeError)) throw error;
      this.#secondReference = Promise.resolve(undefined);
      return undefined;
    }
  }
}

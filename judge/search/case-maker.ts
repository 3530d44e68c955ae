// Makes the inputs of a search, with their answers.
import { Random } from '../../generators/index.ts';
import type { InputModel, Sizes } from '../input/model.ts';
import { MaxnError } from '../model/errors.ts';
import type { AnswerMaker } from '../prepare/answers.ts';
import { CodeError } from '../prepare/errors.ts';
import type { InputMaker } from '../prepare/inputs.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Case, ValidInput } from '../prepare/test.ts';
import { type Draw, RANDOM } from '../problem/recipe.ts';
import type { GeneratorProfile } from './draw-plan.ts';

const BYTES_PER_CELL = 4;
const OTHER_GENERATORS_TRIED = 3;

/** How large an input is: its values where the model counts them, else a guess from its length. */
export function cellsIn(model: InputModel, { input, sizes }: ValidInput): number {
  return model.sizes && sizes ? model.sizes.cellsOf(sizes) : Math.ceil(input.length / BYTES_PER_CELL);
}

/** Undefined for a derived input that the reference can't cope with, since that may be no fair input. */
export async function answerOrSkip(
  answers: AnswerMaker,
  valid: ValidInput,
  purpose: string,
): Promise<Case | undefined> {
  if (!valid.derived) return answers.answer(valid, purpose);
  return answers
    .answerWithinLimits(valid)
    .catch((error) => (error instanceof CodeError && error.verdict ? undefined : Promise.reject(error)));
}

/** Has cold runs validate and answer a case again. A text says why they make no case of it. */
export async function remakeCold(prepared: PreparedProblem, { input, answer, derived }: Case): Promise<Case | string> {
  const [inputs, answers] = await Promise.all([prepared.inputs(), prepared.answers()]);
  try {
    const valid = await inputs.accept(input, 'a failing input');
    const remade = await answerOrSkip(answers, { ...valid, derived }, 'a failing input');
    if (!remade?.answer.equals(answer)) await answers.stopWarmAnswers();
    return remade ?? "the reference can't cope with it";
  } catch (error) {
    if (error instanceof MaxnError) return error.message;
    throw error;
  }
}

export class CaseMaker {
  readonly #model: InputModel;
  readonly #inputs: InputMaker;
  readonly #answers: AnswerMaker;
  readonly #generators: GeneratorProfile[];

  constructor(model: InputModel, inputs: InputMaker, answers: AnswerMaker, generators: GeneratorProfile[]) {
    this.#model = model;
    this.#inputs = inputs;
    this.#answers = answers;
    this.#generators = generators;
  }

  /**
   * The cases up to the first draw that could not be made, and the error of that one.
   * An input that `isWanted` refuses comes back with an empty answer, for the caller to skip.
   * A derived one that the reference can't cope with is undefined.
   */
  async make(
    draws: Draw[],
    isWanted: (valid: ValidInput) => boolean = () => true,
  ): Promise<{ cases: (Case | undefined)[]; error?: MaxnError }> {
    const cases: (Case | undefined)[] = [];
    const purposeAt = (at: number): string => `the input of seed ${draws[at]!.seed}`;
    try {
      const batch = await this.#inputs.drawAll(draws);
      const valids: NonNullable<(typeof batch)[number]>[] = [];
      const makeInputs = async (): Promise<void> => {
        for (const [at, draw] of draws.entries()) valids.push(batch[at] ?? (await this.input(draw, purposeAt(at))));
      };
      // The inputs before one that can't be made still count.
      const [making] = await Promise.allSettled([makeInputs()]);
      const unanswered = valids.flatMap((valid) => (valid.answer === undefined && isWanted(valid) ? valid : []));
      const warm = await this.#answers.answerWarm(unanswered);
      for (const [at, valid] of valids.entries()) {
        const place = unanswered.indexOf(valid);
        if (place < 0) cases.push({ ...valid, answer: Buffer.from(valid.answer ?? '') });
        else cases.push(warm[place] ?? (await answerOrSkip(this.#answers, valid, purposeAt(at))));
      }
      if (making.status === 'rejected') throw making.reason;
      return { cases };
    } catch (error) {
      if (error instanceof MaxnError) return { cases, error };
      throw error;
    }
  }

  async input(draw: Draw, purpose: string): Promise<ValidInput> {
    const { recipe, seed, index, sizes } = draw;
    if (!sizes) return this.#inputs.generate(recipe!, seed, index, purpose);
    return (
      (recipe && (await this.#inputs.drawAtSizes(draw, purpose))) ??
      (await this.#inputs.drawAtSizes({ seed, index, sizes }, purpose)) ??
      this.#fromOtherGenerator(sizes, seed, purpose)
    );
  }

  /** Where a validator refuses all that the model gives, as it does if it wants a permutation. */
  async #fromOtherGenerator(sizes: Sizes, seed: string, purpose: string): Promise<ValidInput> {
    const space = this.#model.sizes!;
    const resizable = new Random(seed)
      .shuffle(this.#generators)
      .filter(({ recipe, leastCells }) => recipe.generator !== 'random' && leastCells !== undefined);
    for (const { recipe } of resizable.slice(0, OTHER_GENERATORS_TRIED)) {
      const valid = await this.#inputs.drawAtSizes({ recipe, sizes, seed, index: 0 }, purpose);
      if (valid) return valid;
    }
    const listed = this.#generators.filter(({ ownCells }) => Number.isFinite(ownCells));
    const [nearest] = listed
      .filter(({ ownCells }) => ownCells <= space.cellsOf(sizes))
      .sort((a, b) => b.ownCells - a.ownCells);
    const smallest = !nearest && (await this.#inputs.drawAtSizes({ seed, index: 0, sizes: space.smallest }, purpose));
    const fallback = nearest ?? listed.sort((a, b) => a.ownCells - b.ownCells)[0];
    return smallest || this.#inputs.generate(fallback?.recipe ?? RANDOM, seed, 0, purpose);
  }
}

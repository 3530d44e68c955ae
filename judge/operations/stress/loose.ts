// Stress testing with a generator of the user's. With a reference too, it needs no problem.
import { basename, resolve } from 'node:path';
import { Random } from '../../../generators/index.ts';
import type { Runtime } from '../../languages/runtime.ts';
import { MaxnError } from '../../model/errors.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import { bareProblem, type Problem } from '../../problem/problem.ts';
import { type Draw, mixed } from '../../problem/recipe.ts';
import { generatedGroupsOf } from '../../problem/tests.ts';
import { CaseMaker } from '../../search/case-maker.ts';
import type { CaseSource } from '../../search/case-source.ts';

/** Programs in any language, or TypeScript modules. */
export interface LooseProblem {
  generator: string;
  reference: string;
  /** Ends with status 0 for a valid input. With one, counterexamples are shrunk by lines and tokens too. */
  validator?: string;
}

/** A generator with two outputs, each as likely, gives the same one this often once in eight million runs. */
const SEEDS_TO_TELL_CONSTANT = 24;

/** Each round of looking for a smaller input takes its seeds from a range of its own. */
const SEEDS_PER_ROUND = 1_000_000;

/** What the generator and the reference are then given to. */
export function emptyProblem({ generator }: LooseProblem): Problem {
  return bareProblem(basename(generator), resolve('.'), []);
}

/** A program gets consecutive numbers, starting at the seed itself if that is one. */
export async function looseSourceOf(prepared: PreparedProblem, seed: string): Promise<CaseSource> {
  const { recipe } = generatedGroupsOf(prepared.problem)[0]!;
  const first = /^\d{1,9}$/.test(seed) ? Number(seed) : new Random(mixed(seed)).int(1, 999_999_999);
  const seedAt = (i: number): string => (recipe.isProgram ? String(first + i) : mixed(String(first + i)));
  const drawAt = (i: number): Draw => ({ recipe, seed: seedAt(i), index: i });
  const smallerDrawAt = (round: number, i: number): Draw => ({
    ...drawAt((round + 1) * SEEDS_PER_ROUND + i),
    index: i,
  });
  const maker = new CaseMaker(
    (await prepared.inputModel()).model,
    await prepared.inputs(),
    await prepared.answers(),
    [],
  );
  return { maker, plan: { drawAt, smallerDrawAt } };
}

/** Throws if the generator prints nothing, and warns if its output doesn't follow from its seed. True if it never varies. */
export async function isGeneratorConstant(
  { emit }: Runtime,
  generator: string,
  { maker, plan }: CaseSource,
): Promise<boolean> {
  const name = `the generator ${generator}`;
  const outputAt = async (i: number): Promise<Buffer> => {
    const draw = plan.drawAt(i);
    const { input } = await maker.input(draw, `the seed ${draw.seed}`);
    if (i === 0 && input.toString('latin1').trim() === '')
      throw new MaxnError(`${name} prints nothing for the seed ${draw.seed}`);
    return input;
  };
  const [first, again] = await Promise.all([outputAt(0), outputAt(0)]);
  if (!first.equals(again)) {
    emit({
      type: 'warning',
      message: `${name} ignores its seed: the same seed gave two inputs, so --seed won't repeat this run`,
    });
    return false;
  }
  for (let i = 1; i < SEEDS_TO_TELL_CONSTANT; i++) if (!first.equals(await outputAt(i))) return false;
  return true;
}

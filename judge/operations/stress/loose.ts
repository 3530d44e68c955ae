// Stress testing without a problem: a generator and a reference stand in for one.
import { basename, resolve } from 'node:path';
import { Random } from '../../../generators/index.ts';
import { checkedSize } from '../../files/read.ts';
import type { Runtime } from '../../languages/runtime.ts';
import { MaxnError } from '../../model/errors.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import { moduleExporting } from '../../prepare/modules/classify.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import { bareProblem, type Problem } from '../../problem/problem.ts';
import { type Draw, programRecipe, RANDOM } from '../../problem/recipe.ts';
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

export async function problemOf(
  { cache }: Runtime,
  { generator, reference, validator }: LooseProblem,
): Promise<Problem> {
  for (const [role, path] of Object.entries({ generator, reference, validator })) {
    if (path !== undefined) checkedSize(`the ${role}`, path, LARGEST_BYTES.executable);
  }
  const module = await moduleExporting(cache, generator, 'generate');
  const exported = module?.exports.includes('generate') ? 'generate' : 'default';
  const recipe = module ? { ...RANDOM, generator: exported } : programRecipe(resolve(generator));
  const id = basename(generator);
  return {
    ...bareProblem(id, resolve('.'), [{ name: id, place: generator, recipe, count: 1 }]),
    isTrusted: true,
    generators: module && resolve(generator),
    references: [resolve(reference)],
    // testlib's validators end with 0 for a valid input, and Kattis's with 42.
    validators: validator ? [{ path: resolve(validator), validStatuses: [0, 42] }] : [],
  };
}

/** The generator gets consecutive numbers, starting at the seed itself if that is one. */
export async function looseSourceOf(prepared: PreparedProblem, seed: string): Promise<CaseSource> {
  const { recipe } = generatedGroupsOf(prepared.problem)[0]!;
  const first = /^\d{1,9}$/.test(seed) ? Number(seed) : new Random(seed).int(1, 999_999_999);
  const drawAt = (i: number): Draw => ({ recipe, seed: String(first + i), index: i });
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

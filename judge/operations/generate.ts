import { Random } from '../../generators/index.ts';
import { bytesOf } from '../files/content.ts';
import type { SizeSpace, Sizes } from '../input/model.ts';
import { inputModelOf } from '../input/open.ts';
import type { Runtime } from '../languages/runtime.ts';
import { MaxnError } from '../model/errors.ts';
import { isDerivedName } from '../prepare/derived/plan.ts';
import type { InputMaker } from '../prepare/inputs.ts';
import { type PlannedTest, planTests, selectTests } from '../prepare/plan.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Test, ValidInput } from '../prepare/test.ts';
import { mixed, RANDOM, type Recipe, withValues } from '../problem/recipe.ts';
import { generatedGroupsOf } from '../problem/tests.ts';
import type { OperationOptions } from './options.ts';
import { openProblem, withRuntime } from './runtime.ts';

export interface GenerateOptions extends OperationOptions {
  /** By default the built-in `random`, or the first generator of a problem without a declared input. */
  generator?: string;
  /** The same seed gives the same bytes everywhere. By default `1`. */
  seed?: string;
  /** With every size at its largest. */
  max?: boolean;
  /** The input of this test of the problem, in place of a new one. */
  test?: string;
}

export interface GeneratedInput {
  input: string;
  /** Null where the input's sizes are not known. */
  sizes: Sizes | null;
}

/** A generator with the settings of the first group that uses it, and the number of tests in that group. */
function recipeNamed(
  { problem }: PreparedProblem,
  inputs: InputMaker,
  wanted: string | undefined,
): { recipe: Recipe; count: number } {
  const groups = generatedGroupsOf(problem);
  const name = wanted ?? (problem.declaration || (inputs.isTraced && groups.length === 0) ? 'random' : undefined);
  const used = groups.find(({ recipe }) => name === undefined || inputs.nameOf(recipe) === name);
  if (used && name !== 'random') return used;
  if (name === undefined) throw new MaxnError(`problem ${problem.id} has no generator`);
  const named = inputs.generatorNames.includes(name) ? undefined : groups.find((group) => group.name === name);
  if (named) return named;
  // An export that no group uses is given every integer, drawn from its whole range.
  const recipe = {
    ...RANDOM,
    generator: name,
    narrowing: (name !== 'random' && inputModelOf(problem).sizes?.ranges) || {},
  };
  inputs.checkRecipe(recipe);
  return { recipe, count: 1 };
}

async function spaceWithMaxN(prepared: PreparedProblem): Promise<SizeSpace> {
  const { model, whyUntraced } = await prepared.inputModel();
  const why = model.sizes
    ? model.sizes.whyNoMaxN
    : (whyUntraced ?? 'it declares no input, and has no testlib validator');
  if (why) throw new MaxnError(`problem ${prepared.problem.id} has no max-N: ${why}`);
  return model.sizes!;
}

/** A validator may refuse uniform values, and take those of another pattern. */
async function drawnAtMaxN(prepared: PreparedProblem, space: SizeSpace, seed: string): Promise<ValidInput> {
  const [inputs, { model }] = await Promise.all([prepared.inputs(), prepared.inputModel()]);
  for (const pattern of model.patterns) {
    const valid = await inputs.drawAtSizes(
      { seed: mixed(seed), index: 0, sizes: space.largest, pattern },
      `the seed ${seed}`,
    );
    if (valid && space.isMaxN(valid.sizes!)) return valid;
  }
  throw new MaxnError(`the validator of problem ${prepared.problem.id} refuses every max-N input that was drawn`);
}

async function generateWith(
  prepared: PreparedProblem,
  seed: string,
  { generator, max }: GenerateOptions,
): Promise<ValidInput> {
  const needsModel = max || generator === 'random' || generatedGroupsOf(prepared.problem).length === 0;
  const inputs = await (needsModel ? prepared.inputs() : prepared.ownInputs());
  const space = max ? await spaceWithMaxN(prepared) : undefined;
  if (space && inputs.isTraced && (generator ?? 'random') === 'random') return drawnAtMaxN(prepared, space, seed);
  const { recipe, count } = recipeNamed(prepared, inputs, generator);
  const drawn = prepared.problem.hasUnmixedSeeds || recipe.isProgram ? seed : mixed(seed);
  const index = new Random(`${drawn}/index`).int(0, count - 1);
  const valid = await inputs.generate(
    space ? withValues(recipe, space.largest) : recipe,
    drawn,
    index,
    `the seed ${seed}`,
  );
  if (!space || space.isMaxN(valid.sizes!)) return valid;
  throw new MaxnError(
    `the generator ${inputs.nameOf(recipe)} doesn't take its sizes from its params, so --max can't apply`,
  );
}

export async function generateInput(
  prepared: PreparedProblem,
  seed: string,
  options: GenerateOptions,
): Promise<ValidInput> {
  // A validator may refuse all that `random` draws, and then the problem's own generators serve, the largest first.
  const groups = options.generator === undefined ? generatedGroupsOf(prepared.problem).reverse() : [];
  let firstError: unknown;
  for (const generator of [options.generator, ...groups.map((group) => group.name)]) {
    try {
      return await generateWith(prepared, seed, { ...options, generator });
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

async function inputOfTest(prepared: PreparedProblem, name: string): Promise<ValidInput> {
  const isDerived = isDerivedName(prepared.problem, name);
  const all = isDerived ? (await prepared.derivedTests()).tests : planTests(prepared.problem);
  const [test, ...others] = selectTests<PlannedTest | Test>(all, name);
  if (others.length > 0) throw new MaxnError(`"${name}" is a group; name one test, such as ${test!.name}`);
  if ('isMaxN' in test!) return { input: bytesOf(test.input()), sizes: test.sizes };
  return (await prepared.ownInputs()).ofTest(test!);
}

/** Here `generator` names one of the problem's own, and no file to take their place. */
export function openForGenerating(
  runtime: Runtime,
  problem: string,
  options: GenerateOptions,
): Promise<PreparedProblem> {
  return openProblem(runtime, problem, { ...options, generator: undefined }, { skipsTimeLimit: true });
}

/** As `generate`, without turning the input into a string. */
export function generateBytes(problem: string, options: GenerateOptions): Promise<ValidInput> {
  return withRuntime(options, async (runtime) => {
    const prepared = await openForGenerating(runtime, problem, options);
    const { test, seed = '1' } = options;
    return test === undefined ? generateInput(prepared, String(seed), options) : inputOfTest(prepared, test);
  });
}

/** Makes one valid input for a problem. */
export async function generate(problem: string, options: GenerateOptions = {}): Promise<GeneratedInput> {
  const { input, sizes } = await generateBytes(problem, options);
  return { input: input.toString(), sizes };
}

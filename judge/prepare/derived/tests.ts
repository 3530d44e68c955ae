// Makes the derived tests: each input is drawn, validated, answered within the problem's limits, and cached.

import type { FileHashes } from '../../files/cache.ts';
import { hashOf } from '../../files/read.ts';
import type { SizeSpace } from '../../input/model.ts';
import type { Runtime } from '../../languages/runtime.ts';
import { MaxnError } from '../../model/errors.ts';
import { MB } from '../../model/units.ts';
import type { Problem } from '../../problem/problem.ts';
import { mixed } from '../../problem/recipe.ts';
import { NO_BYTES } from '../../sandbox/launcher.ts';
import type { AnswerMaker } from '../answers.ts';
import { CodeError } from '../errors.ts';
import type { InputMaker } from '../inputs.ts';
import type { DerivedTests, PreparedProblem } from '../prepared-problem.ts';
import { keyOfTests, restore, type StoredTest, store } from '../stored-test.ts';
import { subtasksMetBy } from '../subtasks.ts';
import { DERIVED_GROUP, type Family, planDerived, planSubtasks, scaledDown } from './plan.ts';

interface DerivedSources extends Pick<PreparedProblem, 'problem' | 'inputModel' | 'inputs' | 'answers'> {
  filesRead(): FileHashes;
}

interface StoredDerived extends Omit<DerivedTests, 'tests'> {
  tests: StoredTest[];
}

/** Where the reference can't cope with a family, it gets these shares of its values in turn. */
const SHARES = [1, 0.1, 0.01];

/** After this many timeouts at one share, it is not tried again. */
const MOST_TIMEOUTS = 2;

/** Each input under way is held in memory several times over. */
const MOST_LANES = 4;

const MOST_STORED_BYTES = 400 * MB;

/** With no reference to show what is fair, only the plainest inputs are used. */
const UNCHECKED = ['max-uniform', 'max-largest', 'max-descending'];

class Deriver {
  readonly leftOut: string[] = [];
  readonly #problem: Problem;
  readonly #space: SizeSpace;
  readonly #inputs: InputMaker;
  readonly #answers: AnswerMaker | undefined;
  readonly #folder: string;
  readonly #timeouts = SHARES.map(() => 0);
  /** By the hash of the input, since patterns often give the same. */
  readonly #answered = new Map<string, Promise<Pick<StoredTest, 'input' | 'answer'> & { digest: string }>>();
  #storedBytes = 0;

  constructor(
    problem: Problem,
    space: SizeSpace,
    inputs: InputMaker,
    answers: AnswerMaker | undefined,
    folder: string,
  ) {
    this.#problem = problem;
    this.#space = space;
    this.#inputs = inputs;
    this.#answers = answers;
    this.#folder = folder;
  }

  /** Undefined if the family has no valid input, or none that the reference copes with. */
  async make(family: Family): Promise<(StoredTest & { digest: string }) | undefined> {
    for (const [step, share] of (family.isLarge ? SHARES : [1]).entries()) {
      if (this.#storedBytes > MOST_STORED_BYTES) break;
      if (family.isLarge && this.#timeouts[step]! >= MOST_TIMEOUTS) continue;
      const sizes = step === 0 ? family.sizes : scaledDown(family.model?.sizes ?? this.#space, family.sizes, share);
      const name = `${DERIVED_GROUP}/${step === 0 ? family.name : family.name.replace(/(?<=^|\/)max(?=-[^/]*$)/, 'large')}`;
      try {
        return await this.#makeOnce({ ...family, name, sizes });
      } catch (error) {
        // An error in drawing or validating comes as the cause of one that names the program.
        const cause = error instanceof MaxnError ? error.cause : error;
        if (!(cause instanceof CodeError && cause.verdict)) throw error;
        if (step === 0)
          this.leftOut.push(error instanceof MaxnError ? error.message : `on ${name}, the reference ${cause.message}`);
        if (cause.verdict === 'TLE') this.#timeouts[step]!++;
      }
    }
    return undefined;
  }

  async #makeOnce({ name, sizes, pattern, model }: Family): Promise<(StoredTest & { digest: string }) | undefined> {
    const draw = { seed: mixed(name), index: 0, sizes, pattern };
    const valid = await (model ? this.#inputs.drawFrom(model, draw) : this.#inputs.drawAtSizes(draw, `test ${name}`));
    if (!valid && model && name.includes('/max-')) this.leftOut.push(`no valid input was drawn for ${name}`);
    if (!valid) return undefined;
    const subtasks = subtasksMetBy(this.#problem, valid.input);
    // It could only reject a solution that has every point.
    if (subtasks?.length === 0) return undefined;
    const hash = hashOf(valid.input);
    const answering = async (): Promise<Pick<StoredTest, 'input' | 'answer'> & { digest: string }> => {
      const answer = (await this.#answers?.answerWithinLimits(valid))?.answer ?? NO_BYTES;
      this.#storedBytes += valid.input.length + answer.length;
      const [input, stored] = [
        store(this.#folder, `${hash}.in`, valid.input),
        store(this.#folder, `${hash}.ans`, answer),
      ];
      return { input, answer: stored, digest: hash + hashOf(answer) };
    };
    if (!this.#answered.has(hash)) this.#answered.set(hash, answering());
    const isMaxN = this.#space.isMaxN(valid.sizes!);
    const made = await this.#answered.get(hash)!;
    return { name, sizes: valid.sizes, isMaxN, subtasks, derived: { pattern }, isUnchecked: !this.#answers, ...made };
  }
}

async function derive({ emit, sandbox }: Runtime, sources: DerivedSources, folder: string): Promise<StoredDerived> {
  const { problem } = sources;
  const { model, whyUntraced } = await sources.inputModel();
  const space = model.sizes;
  if (!space) return { tests: [], hash: '', bounds: {}, whyNoMaxN: whyUntraced, leftOut: [] };
  const isChecked = problem.references.length > 0;
  const deriver = new Deriver(
    problem,
    space,
    await sources.inputs(),
    isChecked ? await sources.answers() : undefined,
    folder,
  );
  const whole = planDerived(model, space).filter(({ name }) => isChecked || UNCHECKED.includes(name));
  // The subtasks' inputs are the smaller, and the first failure is the one that is shown.
  const firstLarge = whole.findIndex(({ isLarge }) => isLarge);
  const plan = whole.toSpliced(Math.max(0, firstLarge), 0, ...planSubtasks(problem));

  const made: Awaited<ReturnType<Deriver['make']>>[] = [];
  const waiting = plan.entries();
  const lane = async (): Promise<void> => {
    for (const [done, family] of waiting) {
      emit({ type: 'progress', subject: problem.id, activity: 'deriving tests', done, total: plan.length });
      made[done] = await deriver.make(family);
    }
  };
  await Promise.all(Array.from({ length: Math.min(sandbox.jobs, MOST_LANES) }, lane));
  const tests = made.flatMap((test, at) =>
    test && made.findIndex((one) => one?.digest === test.digest) === at ? test : [],
  );
  const leftOut = deriver.leftOut.sort();
  const whyNoMaxN =
    space.whyNoMaxN ??
    leftOut.find((reason) => reason.includes('/max-')) ??
    leftOut[0] ??
    'the validator refuses those that were drawn';
  return {
    tests,
    hash: hashOf(tests.map(({ digest }) => digest)),
    bounds: space.upperBounds,
    whyNoMaxN: tests.some(({ isMaxN }) => isMaxN) ? undefined : whyNoMaxN,
    leftOut,
  };
}

export async function loadDerivedTests(runtime: Runtime, sources: DerivedSources): Promise<DerivedTests> {
  const { problem } = sources;
  const key = [keyOfTests(runtime, problem), problem.limits, problem.languageLimits, runtime.timeScale];
  const { folder, value } = await runtime.cache.obtain('derived', key, async (draft) => ({
    value: await derive(runtime, sources, draft),
    dependencies: sources.filesRead(),
  }));
  return { ...value, tests: value.tests.map((test) => restore(folder, test)) };
}

// What the judge asks of a problem's code. All of it runs in the worker thread.
import { Random } from '../../../generators/index.ts';
import { type Declaration, type Input, InvalidInput, type Sizes, scalarsOf } from '../../input/declaration.ts';
import { parseInput } from '../../input/parse.ts';
import { printInput } from '../../input/print.ts';
import { drawerOf, sampleInput } from '../../input/sample.ts';
import { cellCount, sizesOf } from '../../input/sizes.ts';
import { checkInput } from '../../input/validate.ts';
import type { Recipe } from '../problem.ts';

export type Exports = Record<string, ((...values: unknown[]) => unknown) | undefined>;

export interface Generated {
  /** Canonical, if the input is declared. */
  text: string;
  sizes: Sizes | null;
}

/** The built-in generator draws again for as long as the problem refuses what it drew, up to a point. */
const GIVE_UP_AFTER = { draws: 1000, values: 20_000_000 };

export class Operations {
  readonly declaration: Declaration | undefined;
  readonly #generators: Exports;
  readonly #reference: Exports;

  constructor(declaration: Declaration | undefined, generators: Exports, reference: Exports) {
    this.declaration = declaration;
    this.#generators = generators;
    this.#reference = reference;
  }

  async generate(recipe: Recipe, seed: string, index: number): Promise<Generated> {
    const random = new Random(seed);
    if (recipe.generator === 'random') return this.#sample(recipe, random);
    const params = { ...recipe.params, ...this.#drawIntegers(recipe, seed), index };
    return this.accept(await this.#generators[recipe.generator]!(random, params));
  }

  /** Validates a text or an Input. Throws InvalidInput. */
  async accept(made: unknown): Promise<Generated> {
    const { declaration } = this;
    if (!declaration) {
      if (typeof made !== 'string')
        throw new InvalidInput('without a declared "input", a generator has to return text');
      await this.#applyPredicate(made);
      return { text: made === '' || made.endsWith('\n') ? made : `${made}\n`, sizes: null };
    }
    const input = typeof made === 'string' ? parseInput(declaration, made) : made;
    checkInput(declaration, input);
    // Printed first, in case the predicate changes what it is given.
    const generated = { text: printInput(declaration, input), sizes: sizesOf(declaration, input) };
    await this.#applyPredicate(input);
    return generated;
  }

  async solve(text: string): Promise<string> {
    const answer = await (this.#reference.solve ?? this.#reference.default)!(text);
    const isUsable =
      typeof answer === 'number' ? Number.isFinite(answer) : ['string', 'bigint'].includes(typeof answer);
    if (!isUsable) throw new Error(`solve returned ${String(answer)}; expected a string, a number or a bigint`);
    return String(answer).endsWith('\n') ? String(answer) : `${answer}\n`;
  }

  async explain(text: string): Promise<string | null> {
    const explain = this.#generators.explain ?? this.#reference.explain;
    return explain ? String(await explain(this.declaration ? parseInput(this.declaration, text) : text)) : null;
  }

  async #applyPredicate(input: Input | string): Promise<void> {
    const reason = await (this.#generators.validate ?? this.#reference.validate)?.(input);
    if (reason === undefined || reason === null) return;
    if (typeof reason === 'string') throw new InvalidInput(reason);
    throw new Error(`validate returned ${String(reason)}; expected the reason as text, or undefined if all is well`);
  }

  async #sample({ narrowing }: Recipe, random: Random): Promise<Generated> {
    for (let draws = 1, values = 0; ; draws++) {
      try {
        const input = sampleInput(this.declaration!, random, narrowing);
        values += cellCount(this.declaration!, input);
        return await this.accept(input);
      } catch (error) {
        if (!(error instanceof InvalidInput) || draws === GIVE_UP_AFTER.draws || values > GIVE_UP_AFTER.values)
          throw error;
      }
    }
  }

  /** From a stream of its own, so that widening a range doesn't shift what the generator draws. */
  #drawIntegers({ narrowing }: Recipe, seed: string): Input {
    const random = new Random(`${seed}/with`);
    const values: Input = {};
    for (const { name } of scalarsOf(this.declaration ?? [])) {
      const domain = narrowing[name];
      if (!domain) continue;
      const isFixed = 'min' in domain && typeof domain.min === 'number' && domain.min === domain.max;
      values[name] = isFixed ? (domain.min as number) : drawerOf(name, domain, values, random)();
    }
    return values;
  }
}

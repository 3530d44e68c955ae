// The calls that make, validate and answer inputs. They run in the worker thread.
import { Random } from '../../../generators/index.ts';
import type { Declaration } from '../../input/declared/declaration.ts';
import { MOST_CELLS } from '../../input/declared/sampler.ts';
import { drawSettings } from '../../input/declared/settings.ts';
import { type InputModel, InvalidInput, type ParsedInput, type SampleStyle } from '../../input/model.ts';
import { inputModelOf } from '../../input/open.ts';
import { textAsString } from '../../input/printer.ts';
import { type Draw, type Recipe, resize, styleOfDraw } from '../../problem/recipe.ts';
import { MeteredRandom } from './metered-random.ts';

export type Exports = Record<string, ((...values: unknown[]) => unknown) | undefined>;

export interface ProblemFunctions {
  generators: Exports;
  /** A reference is written like a solution, which may keep state in its module. So each answer gets a new instance. */
  freshReference(): Exports;
  validate: Exports[string];
  explain: Exports[string];
}

/** An input that the model and the problem's `validate` functions accept. Its validator programs have yet to see it. */
export type Drawn = Pick<ParsedInput, 'text' | 'sizes'>;

/** A sample is drawn again for as long as the problem refuses it, up to this many draws or values in all. */
const MOST_SAMPLED = {
  even: { draws: 1000, values: 20_000_000 },
  varied: { draws: 30, values: 20_000 },
  patterned: { draws: 30, values: 200_000 },
};

const DRAWS_AT_OTHER_SIZES = { least: 50_000, perCell: 100 };

export class InputCalls {
  readonly #declaration: Declaration | undefined;
  readonly #model: InputModel;
  readonly #functions: ProblemFunctions;

  constructor(declaration: Declaration | undefined, functions: ProblemFunctions) {
    this.#declaration = declaration;
    this.#model = inputModelOf({ declaration });
    this.#functions = functions;
  }

  /** Takes a text, or what a generator returned. Throws InvalidInput. */
  async validate(input: unknown): Promise<Drawn> {
    return this.#applyPredicate(await this.#model.validate(input));
  }

  async generate(recipe: Recipe, seed: string, index: number, random = new Random(seed)): Promise<Drawn> {
    if (recipe.generator === 'random') return this.#sample(random, { style: 'even', narrowing: recipe.narrowing });
    const params = { ...recipe.params, ...drawSettings(this.#declaration ?? [], recipe.narrowing, seed), index };
    return this.validate(await this.#functions.generators[recipe.generator]!(random, params));
  }

  /** Null if nothing valid comes of it. A generator may fail in any way, since it was not written for these sizes. */
  async drawAtSizes(draw: Draw): Promise<Drawn | null> {
    const { seed, index, recipe, sizes = {} } = draw;
    if (!recipe) {
      return this.#sample(new Random(seed), styleOfDraw(draw)).catch((error) =>
        error instanceof InvalidInput ? null : Promise.reject(error),
      );
    }
    const cells = this.#model.sizes!.cellsOf(sizes) || 0;
    if (cells > MOST_CELLS) return null;
    const random = new MeteredRandom(seed, DRAWS_AT_OTHER_SIZES.least + DRAWS_AT_OTHER_SIZES.perCell * cells);
    return this.generate(resize(recipe, sizes), seed, index, random).catch(() => null);
  }

  /** Many draws in one call. One that goes wrong in any way is null, and can be made alone to learn why. */
  async drawAll(draws: Draw[], withAnswers: boolean): Promise<((Drawn & { answer?: string }) | null)[]> {
    const made = [];
    for (const draw of draws) {
      try {
        const drawn = draw.recipe?.isProgram ? null : await this.#draw(draw);
        made.push(drawn && { ...drawn, answer: withAnswers ? await this.solve(textAsString(drawn.text)) : undefined });
      } catch {
        made.push(null);
      }
    }
    return made;
  }

  async solve(text: string): Promise<string> {
    const reference = this.#functions.freshReference();
    const answer = await (reference.solve ?? reference.default)!(text);
    const isUsable =
      typeof answer === 'number' ? Number.isFinite(answer) : ['string', 'bigint'].includes(typeof answer);
    if (!isUsable) throw new Error(`solve returned ${String(answer)}; expected a string, a number or a bigint`);
    return String(answer).endsWith('\n') ? String(answer) : `${answer}\n`;
  }

  async explain(text: string): Promise<string | null> {
    const { explain } = this.#functions;
    return explain ? String(await explain((await this.#model.validate(text)).value)) : null;
  }

  async #draw(draw: Draw): Promise<Drawn | null> {
    if (!draw.sizes) return this.generate(draw.recipe!, draw.seed, draw.index);
    return (draw.recipe && (await this.drawAtSizes(draw))) || this.drawAtSizes({ ...draw, recipe: undefined });
  }

  async #applyPredicate({ text, sizes, value }: ParsedInput): Promise<Drawn> {
    const reason = await this.#functions.validate?.(value);
    if (reason === undefined || reason === null) return { text, sizes };
    if (typeof reason === 'string') throw new InvalidInput(reason);
    throw new Error(`validate returned ${String(reason)}; expected the reason as text, or undefined if all is well`);
  }

  async #sample(random: Random, how: SampleStyle): Promise<Drawn> {
    const most = MOST_SAMPLED[how.style];
    for (let draws = 1, values = 0; ; draws++) {
      try {
        const parsed = await this.#model.validate(await this.#model.sample(random, how));
        values += this.#model.sizes!.cellsOf(parsed.sizes!);
        return await this.#applyPredicate(parsed);
      } catch (error) {
        if (!(error instanceof InvalidInput) || draws === most.draws || values > most.values) throw error;
      }
    }
  }
}

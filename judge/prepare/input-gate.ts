// The one way for a text to become an input: the model, the problem's functions and every validator program accept it.
import type { InputModel, Sizes } from '../input/model.ts';
import { textAsBytes } from '../input/printer.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { formatBytes } from '../model/units.ts';
import { CodeError } from './errors.ts';
import type { Drawn } from './modules/input-calls.ts';
import type { ProblemModules } from './modules/open.ts';
import type { ProblemPrograms } from './programs.ts';
import type { ValidInput } from './test.ts';

/** What a program printed or a file holds, or what a model drew and has validated already. */
export type Candidate = Buffer | Drawn;

export class InputGate {
  readonly #programs: ProblemPrograms;
  readonly #modules: ProblemModules;
  readonly #traced: InputModel | undefined;

  constructor(programs: ProblemPrograms, modules: ProblemModules, traced: InputModel | undefined) {
    this.#programs = programs;
    this.#modules = modules;
    this.#traced = traced;
  }

  /** Throws InvalidInput or CodeError. */
  async admit(candidate: Candidate, rules = this.#programs.problem.newTestRules): Promise<ValidInput> {
    const { input, sizes } = await this.#parse(candidate);
    for (const { path, validStatuses } of this.#modules.validatorPrograms) {
      const validator = await this.#programs.program('validator', path);
      await validator.validate(input, validStatuses, rules?.validatorArgs?.[path]);
    }
    return { input, sizes: sizes ?? (await this.#tracedSizesOf(input)) };
  }

  /** For a search: validators run warm where they can. Undefined for a candidate that is refused, or goes wrong in any way. */
  async admitAll(candidates: (Candidate | undefined)[]): Promise<(ValidInput | undefined)[]> {
    const valids: (ValidInput | undefined)[] = [];
    for (const candidate of candidates) valids.push(candidate && (await this.#parse(candidate).catch(() => undefined)));
    for (const { path, validStatuses } of this.#modules.validatorPrograms) {
      const validator = await this.#programs.program('validator', path);
      const args = this.#programs.problem.newTestRules?.validatorArgs?.[path];
      const places = [...valids.keys()].filter((at) => valids[at]);
      const inputs = places.map((at) => valids[at]!.input);
      const accepted = await validator.validateWarm(inputs, validStatuses, args);
      for (const [index, at] of places.entries()) {
        if (accepted[index]) valids[at]!.isUnconfirmed = true;
        else await validator.validate(inputs[index]!, validStatuses, args).catch(() => (valids[at] = undefined));
      }
    }
    const sized = async (valid?: ValidInput): Promise<ValidInput | undefined> =>
      valid && { ...valid, sizes: valid.sizes ?? (await this.#tracedSizesOf(valid.input)) };
    return this.#traced ? Promise.all(valids.map(sized)) : valids;
  }

  async #parse(candidate: Candidate): Promise<ValidInput> {
    const { thread, validates } = this.#modules;
    const isRaw = Buffer.isBuffer(candidate);
    const drawn = isRaw ? validates && (await thread.call('validate', candidate.toString())) : candidate;
    const sizes = drawn ? drawn.sizes : null;
    // An input of unknown structure need not be UTF-8, so it keeps its own bytes.
    const input = isRaw && !sizes ? candidate : textAsBytes((drawn as Drawn).text);
    if (input.length > LARGEST_BYTES.testFile)
      throw new CodeError(`made more than ${formatBytes(LARGEST_BYTES.testFile)}`, 'OLE');
    return { input, sizes };
  }

  async #tracedSizesOf(input: Buffer): Promise<Sizes | null> {
    return (await this.#traced?.validate(input.toString()))?.sizes ?? null;
  }
}

import { InvalidInput } from '../input/model.ts';
import { MaxnError } from '../model/errors.ts';
import type { Verdict } from '../model/verdict.ts';

/** A problem's own code crashed or hung. The message continues a sentence, as "threw RangeError at reference.ts:4" does. */
export class CodeError extends Error {
  /** What a solution would get for ending in this way. Undefined if it was the operation that ended it. */
  readonly verdict: Verdict | undefined;

  constructor(message: string, verdict?: Verdict) {
    super(message);
    this.verdict = verdict;
  }
}

/** Turns an error of a problem's code into a MaxnError that says which program it was, and on what. */
export async function runningCode<T>(program: string, occasion: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InvalidInput)
      throw new MaxnError(`${program} made an invalid input ${occasion}: ${error.message}`, { cause: error });
    throw error instanceof CodeError
      ? new MaxnError(`${occasion}, ${program} ${error.message}`, { cause: error })
      : error;
  }
}

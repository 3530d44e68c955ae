// Lowers named integers together, where lowering any one alone would lose what matters: that they are equal, or near.
import type { Declaration, Input } from '../declaration.ts';
import { freeIntegers } from '../sizes.ts';
import { mend } from './delete.ts';
import { searchDown } from './lower.ts';
import type { Shrinking } from './shrinking.ts';

export async function lowerIntegersTogether(shrinking: Shrinking<Input>, declaration: Declaration): Promise<void> {
  const names = freeIntegers(declaration);
  const pairs = names.flatMap((first, at) => names.slice(at + 1).map((second) => [first, second]));
  for (const group of names.length > 2 ? [names, ...pairs] : pairs) {
    const changed = (input: Input, lower: (magnitude: number) => number): Input => {
      const values = group.map((name) => [
        name,
        Math.sign(input[name] as number) * lower(Math.abs(input[name] as number)) + 0,
      ]);
      return mend(declaration, { ...input, ...Object.fromEntries(values) });
    };
    await shrinking.attemptRepeatedly((best) => [changed(best, (magnitude) => Math.floor(magnitude / 2))]);
    const start = shrinking.best;
    const least = Math.min(...group.map((name) => Math.abs(start[name] as number)));
    await searchDown(least, (to) => shrinking.attempt(changed(start, (magnitude) => magnitude - least + to)));
  }
}

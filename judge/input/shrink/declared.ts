import {
  type Collection,
  collectionsOf,
  type Declaration,
  type Input,
  InvalidInput,
  scalarsOf,
} from '../declaration.ts';
import { printInput } from '../print.ts';
import { cellCount } from '../sizes.ts';
import { checkInput } from '../validate.ts';
import { cellsOf, deletions } from './delete.ts';
import { lowerIntegersTogether } from './integers.ts';
import { clearChunks, lowerAllAtOnce, lowerEqualValues, lowerSingleValues } from './lower.ts';
import { type Oracle, type Pass, type Shape, Shrinking, totalMagnitude } from './shrinking.ts';

/** Fewer cells first, then smaller integers, then smaller cells. */
export function declaredShape(declaration: Declaration): Shape<Input> {
  return {
    weigh: (input) => [
      BigInt(cellCount(declaration, input)),
      totalMagnitude(scalarsOf(declaration).map(({ name }) => input[name] as number)),
      totalMagnitude(collectionsOf(declaration).flatMap((item) => cellsOf(input, item))),
    ],
    print(input) {
      try {
        checkInput(declaration, input);
        return printInput(declaration, input);
      } catch (error) {
        if (error instanceof InvalidInput) return undefined;
        throw error;
      }
    },
  };
}

/** The smallest input that deleting and lowering can reach from `start`. */
export function shrinkDeclared(declaration: Declaration, start: Input, stillFails: Oracle): Promise<Input> {
  const onEach = (
    pass: (shrinking: Shrinking<Input>, item: Collection, of: Declaration) => Promise<void>,
  ): Pass<Input>[] => collectionsOf(declaration).map((item) => (shrinking) => pass(shrinking, item, declaration));
  return new Shrinking(declaredShape(declaration), start, stillFails).run([
    (shrinking) => shrinking.attemptRepeatedly((best) => deletions(declaration, best)),
    (shrinking) => lowerIntegersTogether(shrinking, declaration),
    ...[lowerAllAtOnce, clearChunks, lowerEqualValues, lowerSingleValues].flatMap(onEach),
  ]);
}

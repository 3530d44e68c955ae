// A repeated block of items: records, or the cases of a test.
import { array } from '../../../../generators/index.ts';
import { InvalidInput, namesIn, resolve, type Scope, textOf } from '../bound.ts';
import { type Input, type Item, itemsOf, type Repeat, remembered } from '../declaration.ts';
import { Budget, sumName } from '../totals.ts';
import { blockOperations } from './block-operations.ts';
import { checkLength, spanOf, without } from './rows.ts';
import type { Cut, Kind, KindOf } from './types.ts';

const scalarCount = remembered(({ block }: Repeat) =>
  block.reduce((count, item) => count + (item.kind === 'line' ? item.scalars.length : 0), 0),
);

/** Adds one round to the sums, and returns a message if one of them is now over its bound. */
function excess({ totals }: Repeat, sums: number[], scope: Scope): string | undefined {
  for (const [at, total] of totals.entries()) {
    sums[at] = (sums[at] ?? 0) + resolve(total.of, scope);
    if (sums[at] > total.most)
      return `the sum of ${textOf(total.of)} reaches ${sums[at]}, expected at most ${total.most}`;
  }
  return undefined;
}

function isCutBy(item: Item, { before, after }: Cut, kindOf: KindOf): boolean {
  const names = itemsOf([item]).flatMap((inner) => kindOf(inner).dimensions(inner).flatMap(namesIn));
  return names.every((name) => name in before) && names.some((name) => before[name] !== after[name]);
}

export function repeatKind(kindOf: KindOf): Kind<Repeat> {
  const { readBlock, checkBlock, printBlock, drawBlock, rebuildBlock, cellsOfBlock } = blockOperations(kindOf);
  return {
    dimensions: ({ count, totals }) => [count, ...totals.map(({ of }) => of)],

    fields: () => [],

    /** An estimate: every round has the sizes in `scope`, scaled down where a total doesn't allow that. */
    cells(item, scope) {
      const count = resolve(item.count, scope);
      const shares = item.totals.map(
        (total) => Number(scope[sumName(total)] ?? total.most) / Math.max(1, count * resolve(total.of, scope)),
      );
      const inner = count * cellsOfBlock(item.block, scope) * Math.min(1, Math.max(...shares, shares.length ? 0 : 1));
      return count * Math.max(1, scalarCount(item)) + Math.round(inner);
    },

    read(item, reader, scope, into) {
      const sums: number[] = [];
      into[item.name] = array(resolve(item.count, scope), () => {
        const before = reader.line;
        const round = readBlock(item.block, reader, scope);
        const violation = excess(item, sums, scope);
        if (violation) throw reader.errorAt(reader.lineAfter(before), 0, violation);
        return round;
      });
    },

    check(item, input, scope) {
      const [rounds, sums]: [unknown, number[]] = [input[item.name], []];
      checkLength(item.name, rounds, item.count, scope);
      for (const [at, round] of rounds.entries()) {
        try {
          checkBlock(item.block, round, scope);
          const violation = excess(item, sums, scope);
          if (violation) throw new InvalidInput(violation);
        } catch (error) {
          throw error instanceof InvalidInput ? new InvalidInput(`in ${item.name}[${at}], ${error.message}`) : error;
        }
      }
    },

    print({ name, block }, input, printer) {
      for (const round of input[name] as Input[]) printBlock(block, round, printer);
    },

    draw(item, sampler, scope, into) {
      const count = resolve(item.count, scope);
      // A round is an object, which takes the memory of several values.
      sampler.spend(count * (4 + scalarCount(item)));
      const budget =
        item.totals.length > 0 ? new Budget(item, count, scope, (field) => sampler.domainOf(field)) : undefined;
      into[item.name] = array(count, () => {
        const round = sampler.within(budget, () => drawBlock(item.block, sampler, scope));
        budget?.charge(scope);
        return round;
      });
    },

    rebuild(item, input, scope, editor, into) {
      const rounds = (input[item.name] as Input[]).slice(0, resolve(item.count, scope));
      into[item.name] = rounds.map((round) => rebuildBlock(item.block, round, scope, editor));
    },

    cut(item, input, cut) {
      const rounds = without(input[item.name] as Input[], spanOf(item.count, cut));
      // Items whose size comes from outside the block are cut in every round. The block's own sizes are not in scope.
      const governed = item.block.filter((inner) => isCutBy(inner, cut, kindOf));
      const inward = { ...cut, start: cut.columnStart };
      input[item.name] =
        governed.length === 0
          ? rounds
          : rounds.map((round) => {
              const copy = { ...round };
              for (const inner of governed) kindOf(inner).cut(inner, copy, inward);
              return copy;
            });
    },
  };
}

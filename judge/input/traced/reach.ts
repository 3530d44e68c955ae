// Which of a validator's bounds an input reaches.
import type { Grammar, SizeLimits } from './grammar.ts';
import { sizesIn } from './grammar.ts';
import type { Trace } from './trace.ts';

export interface Bound {
  label: string;
  isReachedBy(trace: Trace): boolean;
}

/** Those of the sizes, and the constant ones of the integers that have names. */
export function boundsOf(grammar: Grammar, { smallest, upperBounds }: SizeLimits): Bound[] {
  const ofSizes = Object.entries(upperBounds).flatMap(([name, most]): Bound[] => [
    { label: `${name} = ${smallest[name]}`, isReachedBy: (trace) => sizesIn(grammar, trace)[name]! <= smallest[name]! },
    { label: `${name} = ${BigInt(most)}`, isReachedBy: (trace) => sizesIn(grammar, trace)[name]! >= most },
  ]);
  const ofValues = grammar.sites.flatMap(
    ({ name, kind, boundingSite, isUnbounded, lowerBound, upperBound }, at): Bound[] => {
      const isSize = grammar.sizes.some(({ site }) => site === at);
      const isExact = Number.isSafeInteger(lowerBound) && Number.isSafeInteger(upperBound);
      if (kind !== 'integer' || boundingSite !== undefined || isUnbounded || isSize || !name || !isExact) return [];
      const plain = name.replace(/\[.*/, '');
      const isRead = ({ sites }: Trace): boolean => sites[at]!.reads > 0;
      return [
        {
          label: `${plain} = ${lowerBound} (smallest)`,
          isReachedBy: (trace) => isRead(trace) && trace.sites[at]!.least <= lowerBound,
        },
        {
          label: `${plain} = ${upperBound} (largest)`,
          isReachedBy: (trace) => isRead(trace) && trace.sites[at]!.most >= upperBound,
        },
      ];
    },
  );
  return [...ofSizes, ...ofValues];
}

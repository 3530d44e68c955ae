// What a draw is narrowed to once the validator has refused it.
import { isSizeAt } from '../grammar.ts';
import type { Learning } from './learning.ts';
import { ownRange, ownWords, share } from './sites.ts';

const LEAST_SHARED_BOUND = 10_000;

/** `learned` are the commands that got small draws past the validator. */
export function fallbacksOf(learning: Learning, learned: string[]): string[][] {
  const values = learning
    .sitesOf('integer', 'real')
    .filter(([at, site]) => !isSizeAt(learning.grammar, at) && site.role === 'value');
  // A bound on a sum shows only in large inputs.
  const shares = values
    .filter(([, { reads, upperBound }]) => reads > 1 && upperBound >= LEAST_SHARED_BOUND)
    .map(([at]) => share(at));
  const ranges = learning.examples.length > 0 ? values.map(([at, site]) => ownRange(site, at)) : [];
  const words = learning
    .sitesOf('string')
    .flatMap(([at, { lengthSite }]) => (lengthSite === undefined ? ownWords(learning, at) : []));
  const after = (commands: string[]): string[][] => (commands.length > 0 ? [[...learned, ...commands]] : []);
  return [
    ...(learned.length > 0 ? [learned] : []),
    ...after(shares),
    ...after(ranges),
    ...(words.length > 0 ? [[...ranges, ...words]] : []),
  ];
}

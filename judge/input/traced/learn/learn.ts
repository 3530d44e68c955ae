// Learns a validator's input by running it: on the problem's own inputs, on changed ones, and on drawn ones.
import { type Grammar, isSizeAt, type SizeLimits } from '../grammar.ts';
import { type StartTracer, Tracer } from '../trace.ts';
import { fitCounts } from './counts.ts';
import { Learning } from './learning.ts';
import { findLimits } from './limits.ts';
import { findLoops } from './loops.ts';
import { assignRoles } from './roles.ts';
import { learnRules } from './rules.ts';
import { describeSites, findSites, ownRange, ownWords } from './sites.ts';
import { addLengths, addNumbers, findSizes, nameSizes } from './sizes.ts';

export interface Learned {
  grammar: Grammar;
  limits: SizeLimits;
}

/** The bounds that a validator has only because the statement gives none. */
export interface Guesses {
  /** Those of the values with these names. */
  names: string[];
  /** This bound on the number of cases. */
  caseCount?: number;
}

/** Throws Untraceable. */
export async function learn(start: StartTracer, examples: string[], guesses: Guesses): Promise<Learned> {
  const learning = new Learning(new Tracer(start));
  const { grammar } = learning;
  await findSites(learning, examples);
  const worded = await describeSites(learning, guesses.names);
  await findLoops(learning);
  grammar.rules.push(...worded.flatMap((site) => ownWords(learning, site)));
  fitCounts(learning, await findSizes(learning));
  addLengths(learning, worded);
  addNumbers(learning);
  nameSizes(learning);
  assignRoles(learning);
  for (const size of grammar.sizes) {
    const { name, upperBound } = grammar.sites[size.site]!;
    size.isUnbounded = size.isCaseCount
      ? size.isUnbounded || upperBound === guesses.caseCount
      : guesses.names.includes(name);
  }
  for (const [at, site] of learning.sitesOf('integer', 'real'))
    if (site.isUnbounded && !isSizeAt(grammar, at)) grammar.rules.push(ownRange(site, at));

  const { fixed, unsolved } = await learnRules(learning);
  grammar.sizes = grammar.sizes.filter(({ site, kind }) => kind !== 'length' || !fixed.includes(site));
  return { grammar, limits: await findLimits(learning, unsolved) };
}

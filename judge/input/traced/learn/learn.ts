// Learns a validator's input by running it: on the problem's own inputs, on changed ones, and on drawn ones.
import { type Grammar, isSizeAt, type Site, type SizeLimits } from '../grammar.ts';
import type { Guesses } from '../guesses.ts';
import { type StartTracer, Tracer } from '../trace.ts';
import { fitCounts } from './counts.ts';
import { Learning } from './learning.ts';
import { findLimits } from './limits.ts';
import { findLoops } from './loops.ts';
import { assignRoles } from './roles.ts';
import { learnRules } from './rules.ts';
import { describeSites, findSites, MOST_KEYWORDS, ownRange, ownWords } from './sites.ts';
import { addLengths, addNumbers, findSizes, nameSizes } from './sizes.ts';

const FEW_EXAMPLES = 3;

/** A site that reads no more than this may be in a branch that few records take. */
const MOST_UNCOUNTED_READS = 2;

export interface Learned {
  grammar: Grammar;
  limits: SizeLimits;
}

function markUnbounded({ grammar, guesses }: Learning): void {
  for (const size of grammar.sizes.filter(({ kind }) => kind !== 'loop')) {
    const { name, upperBound } = grammar.sites[size.site]!;
    size.isUnbounded = guesses.names.includes(name) || (size.isCaseCount && upperBound === guesses.caseCount);
  }
  for (const [at, site] of grammar.sites.entries())
    if (site.isUnbounded && site.kind !== 'string' && !isSizeAt(grammar, at)) grammar.rules.push(ownRange(site, at));
}

/** Why the sizes that were found can't be all that an input has. `worded` sites read only the examples' own texts. */
function unexplained(learning: Learning, worded: number[]): string | undefined {
  const { grammar, probes } = learning;
  const isFreeText = (at: number): boolean => {
    const { reads, least, most } = grammar.sites[at]!;
    return reads === 1 ? least < most || probes.length < FEW_EXAMPLES : learning.textsOf(at).length > MOST_KEYWORDS;
  };
  if (worded.some(isFreeText)) return "the validator doesn't say what its text may hold";
  const varies = (at: number): boolean => new Set(probes.map((input) => input.readsOf(at).length)).size > 1;
  const isUngoverned = ({ reads }: Site, at: number): boolean =>
    reads > MOST_UNCOUNTED_READS &&
    varies(at) &&
    !grammar.sizes.some(({ site, governs }) => site <= at && governs.length > 0);
  return grammar.sites.some(isUngoverned) ? 'what sets the length of a list was not found' : undefined;
}

/** Throws Untraceable. */
export async function learn(start: StartTracer, examples: string[], guesses: Guesses): Promise<Learned> {
  const learning = new Learning(new Tracer(start), guesses);
  const { grammar } = learning;
  await findSites(learning, examples);
  const worded = await describeSites(learning);
  await findLoops(learning);
  grammar.rules.push(...worded.flatMap((site) => ownWords(learning, site)));
  fitCounts(learning, await findSizes(learning));
  addLengths(learning, worded);
  addNumbers(learning);
  nameSizes(learning);
  assignRoles(learning);
  markUnbounded(learning);

  const { fixed, unsolved, checked } = await learnRules(learning);
  grammar.sizes = grammar.sizes.filter(({ site, kind }) => kind !== 'length' || !fixed.includes(site));
  let limits = await findLimits(learning, unsolved);
  if (limits.shortfall && checked.rules.length < grammar.rules.length) {
    // What can't be kept to at the stated bounds is a habit of the examples, and no promise.
    const promised = { rules: grammar.rules, pairs: grammar.pairs };
    Object.assign(grammar, checked);
    const without = await findLimits(learning, unsolved).catch(() => undefined);
    if (without && !without.shortfall) limits = without;
    else Object.assign(grammar, promised);
  }
  return { grammar, limits: { ...limits, shortfall: limits.shortfall ?? unexplained(learning, worded) } };
}

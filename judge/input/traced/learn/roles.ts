// Tells what the sites that are no sizes stand for, so that a pattern can treat each kind in its own way.
import { MOST_CHOICES } from '../../patterns.ts';
import type { Pair } from '../grammar.ts';
import type { Read } from '../trace.ts';
import type { Learning } from './learning.ts';

/** Every read of a site in the probes, with the reads on either side. */
function* neighboursOf({ probes }: Learning, site: number): Generator<[Read | undefined, Read, Read | undefined]> {
  for (const input of probes) {
    const { reads } = input.trace;
    for (const read of input.readsOf(site)) yield [reads[read.turn - 1], read, reads[read.turn + 1]];
  }
}

/** It has few values, starts its line, and other sites go on with that line or its values are words. */
function isChoice(learning: Learning, site: number): boolean {
  const { kind, choices, lowerBound, upperBound, role } = learning.grammar.sites[site]!;
  const count = kind === 'integer' && role !== 'label' ? upperBound - lowerBound + 1 : choices;
  const all = [...neighboursOf(learning, site)];
  return (
    count > 1 &&
    count <= MOST_CHOICES &&
    all.every(([before, read]) => before?.line !== read.line) &&
    all.some(([, read, after]) => after?.line === read.line && after.site !== site)
  );
}

function pairEndingAt(learning: Learning, second: number): Pair | undefined {
  const { sites, sizes } = learning.grammar;
  const all = [...neighboursOf(learning, second)];
  const first = all[0]?.[0]?.site ?? second;
  const isListed = (site: number): boolean =>
    sites[site]!.kind === 'integer' &&
    ['value', 'label'].includes(sites[site]!.role) &&
    !sizes.some((size) => size.site === site);
  if (first === second || !isListed(first) || !isListed(second)) return undefined;
  if (!all.every(([before, read]) => before?.site === first && before.line === read.line)) return undefined;
  const holds = (test: (one: Read, other: Read) => boolean): boolean => all.every(([one, other]) => test(one!, other));
  const isAlike = holds((one, other) => one.lowerBound === other.lowerBound && one.upperBound === other.upperBound);
  const isOrdered = holds(
    (one, other) => Math.abs(other.lowerBound - one.value) <= 1 && Math.abs(other.upperBound - one.upperBound) <= 1,
  );
  if (!isAlike && !isOrdered) return undefined;
  const areLabels = sites[first]!.role === 'label' && isAlike;
  return { first, second, edges: areLabels ? { order: 'any', isSimple: false, isRequired: false } : undefined };
}

export function assignRoles(learning: Learning): void {
  const { sites, sizes, pairs } = learning.grammar;
  const inner = sizes.filter(({ isCaseCount }) => !isCaseCount);
  for (const [at, site] of sites.entries()) {
    const isListed = inner.some(({ governs }) => governs.includes(at));
    const perCase = inner.length > 0 && sizes.length > inner.length;
    if (!isListed && (site.reads === 1 || perCase) && sizes.length > 0) site.role = 'parameter';
    else if (isChoice(learning, at)) site.role = 'choice';
  }
  for (const at of sites.keys()) {
    const pair = pairEndingAt(learning, at);
    if (pair && pairs.at(-1)?.second !== pair.first) pairs.push(pair);
  }
}

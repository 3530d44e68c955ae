// The words for derived tests, and for how much a verdict says.
import { describeReach } from '../model/basis.ts';
import type { GradeResult, TestFailure } from '../model/records.ts';
import { countOf } from '../model/units.ts';
import { describeSizes } from './evidence.ts';

export function derivedNotes({ derived, sizes = {} }: TestFailure): string[] {
  const at = describeSizes(sizes);
  return derived
    ? [`maxn made this input${at && ` (${at})`}; the rejection rests on it, and on no test of the problem's own`]
    : [];
}

export function growthNotes({ growth }: TestFailure): string[] {
  const { exponent = null, largestFitting } = growth ?? {};
  const parts = [
    exponent !== null && `about size^${exponent.toFixed(1)}`,
    largestFitting && `within the limit at ${describeSizes(largestFitting)}`,
  ].filter(Boolean);
  return parts.length > 0 ? [parts.join('; ')] : [];
}

/** Accepted, but on tests that may well be too small or too few to show a mistake. */
export function isWeak({ verdict, basis }: GradeResult): boolean {
  return verdict === 'AC' && basis?.isStrong === false;
}

/** What an accepted result rests on, in a few words. */
export function describeBasis({ basis, caveats, testCount, maxN }: GradeResult): string {
  const tests = `on ${countOf(testCount, 'test')}`;
  if (!basis) return caveats ? tests : '';
  const reach = describeReach(basis);
  if (basis.isStrong) return `${tests}${reach && `, up to ${reach}`}`;
  if (maxN?.unchecked) return `weak: no reference, so answers at max-N are unchecked`;
  if (basis.leftOut > 0) return `weak: it fails ${countOf(basis.leftOut, 'derived test')} that can't be trusted`;
  return `weak: ${tests}, ${reach ? `up to ${reach}` : 'and no large input was made'}`;
}

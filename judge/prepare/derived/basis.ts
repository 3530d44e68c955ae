// What a verdict on a problem's own and derived tests rests on.
import { hashOf } from '../../files/read.ts';
import { describeReach } from '../../model/basis.ts';
import { MaxnError } from '../../model/errors.ts';
import type { Basis } from '../../model/records.ts';
import { countOf, formatBytes } from '../../model/units.ts';
import type { Problem } from '../../problem/problem.ts';
import { NO_INPUT, testFilesOf } from '../../problem/tests.ts';
import type { DerivedTests } from '../prepared-problem.ts';
import type { Grounds, Test, TestSet } from '../test.ts';
import type { OwnTests } from '../test-set.ts';
import { DERIVED_GROUP } from './plan.ts';

function basisOf(derived: Test[], bounds: Basis['bounds'], leftOut: number): Basis {
  const sizes: Basis['sizes'] = {};
  for (const [name, size] of derived.flatMap((test) => Object.entries(test.sizes ?? {})))
    sizes[name] = Math.max(sizes[name] ?? 0, size);
  // A solution may have failed a test that was left out by its own fault, so passing the others is no strong sign.
  const isStrong = leftOut === 0 && derived.some(({ isMaxN, isUnchecked }) => isMaxN && !isUnchecked);
  return { isStrong, derivedTests: derived.length, leftOut, sizes, bounds };
}

function derivedCaveats({ tests, whyNoMaxN, leftOut }: DerivedTests, basis: Basis): string[] {
  const unchecked = tests.some(({ isUnchecked }) => isUnchecked) ? ', with their answers unchecked' : '';
  const reach = describeReach(basis);
  return [
    ...(reach ? [`the derived tests reach ${reach}${unchecked}`] : []),
    ...(whyNoMaxN ? [`no ${tests.length > 0 ? 'max-N' : 'large'} input could be made: ${whyNoMaxN}`] : []),
    ...(leftOut.length > 0 && !leftOut.includes(whyNoMaxN!)
      ? [`${countOf(leftOut.length, 'derived test')} left out or made smaller: ${leftOut[0]}`]
      : []),
  ];
}

/** Throws MaxnError if there is no test at all. */
export function testSetOf(problem: Problem, own: OwnTests, derived: DerivedTests | undefined): TestSet {
  const added = derived?.tests ?? [];
  if (own.tests.length + added.length === 0)
    throw new MaxnError(
      [`problem ${problem.id} has no tests`, problem.lacksReference?.caveat, derived?.whyNoMaxN]
        .filter(Boolean)
        .join('; '),
    );
  const isWhole = problem.needsCrossCheck
    ? testFilesOf(problem)[0]?.input === NO_INPUT
    : added.length === 0 && !derived?.whyNoMaxN;
  if (isWhole) return own;

  const { count = 0, mostBytes = 0 } = own.inputs ?? {};
  const ownInputs = `${count === 1 ? 'one input' : `${count} different inputs`} of at most ${formatBytes(mostBytes)}`;
  const groundsWithout = (leftOut: Test[]): Grounds => {
    const kept = added.filter((test) => !leftOut.includes(test));
    const basis = basisOf(kept, derived?.bounds ?? {}, leftOut.length);
    const parts = [
      count > 0 && ownInputs,
      kept.length > 0 && `${count > 0 ? kept.length : countOf(kept.length, 'input')} derived from the validator`,
    ];
    const restsOn = `the verdict rests on ${parts.filter(Boolean).join(' and ')}, not on the original judge's tests`;
    const ofDerived = derived ? derivedCaveats(derived, basis) : [];
    return { basis, caveats: [...(problem.needsCrossCheck ? [restsOn] : []), ...ofDerived, ...own.caveats] };
  };
  return {
    groups: [...own.groups, ...(added.length > 0 ? [{ name: DERIVED_GROUP, tests: added }] : [])],
    tests: [...own.tests, ...added],
    hash: added.length > 0 ? hashOf([own.hash, derived!.hash]) : own.hash,
    caveats: own.caveats,
    groundsWithout,
  };
}

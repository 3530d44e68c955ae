import type { GradeResult } from '../model/records.ts';
import { countOf } from '../model/units.ts';
import { basisOf } from '../prepare/derived/basis.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Test, TestSet } from '../prepare/test.ts';

/** What a result rests on. Give `testSet` unless only some of its tests were run. */
export function groundsOf(
  prepared: PreparedProblem,
  testSet: TestSet | undefined,
  leftOut: ReadonlyMap<Test, string> = new Map(),
): Pick<GradeResult, 'caveats' | 'basis'> {
  const [first] = leftOut;
  const doubts = first
    ? [`${countOf(leftOut.size, 'derived test')} that it failed left out: on ${first[0].name}, ${first[1]}`]
    : [];
  const caveats = [...(testSet?.caveats ?? []), ...doubts, ...prepared.caveats];
  const kept = testSet?.tests.filter((test) => test.derived && !leftOut.has(test)) ?? [];
  // A solution may have failed such a test by its own fault, so passing the others is no strong sign.
  const basis = testSet?.basis && (first ? { ...basisOf(kept, testSet.basis.bounds), isStrong: false } : testSet.basis);
  return { ...(caveats.length > 0 && { caveats }), ...(basis && { basis }) };
}

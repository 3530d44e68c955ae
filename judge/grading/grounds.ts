import type { GradeResult } from '../model/records.ts';
import { countOf } from '../model/units.ts';
import type { PreparedProblem } from '../prepare/prepared-problem.ts';
import type { Test, TestSet } from '../prepare/test.ts';

/** What a result rests on. Give `testSet` unless only some of its tests were run. */
export function groundsOf(
  prepared: PreparedProblem,
  testSet: TestSet | undefined,
  leftOut: ReadonlyMap<Test, string> = new Map(),
): Pick<GradeResult, 'caveats' | 'basis' | 'pairing'> {
  const [first] = leftOut;
  const doubts = first
    ? [
        `it fails ${countOf(leftOut.size, 'derived test')} that can't be trusted, left out here: on ${first[0].name}, ${first[1]}`,
      ]
    : [];
  const { basis, caveats: ofTests = [] } = testSet?.groundsWithout?.([...leftOut.keys()]) ?? {
    caveats: testSet?.caveats,
  };
  const caveats = [...ofTests, ...doubts, ...prepared.caveats];
  const { pairing } = prepared.problem;
  return { ...(pairing && { pairing }), ...(caveats.length > 0 && { caveats }), ...(basis && { basis }) };
}

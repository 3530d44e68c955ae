import { stress } from '../../../judge/index.ts';
import { withRuntime } from '../../../judge/operations/runtime.ts';
import { fileWith } from '../../support/files.ts';
import { arrayProblem } from '../../support/problems.ts';

const level = await withRuntime({}, async ({ sandbox }) => sandbox.status.level);

/** For `skipIf`. */
export const lacksWarmRuns = level === 'none' && !process.env.MAXN_TEST_EVERYTHING;
export const lacksIsolation = level !== 'full' && !process.env.MAXN_TEST_EVERYTHING;

const problem = arrayProblem();

/** Stresses a solution to the sum of N numbers. Inputs have N of 7 or more from about the tenth on. */
export function stressed(name, source, options = {}) {
  return stress(problem, fileWith(name, source), { runs: 40, seed: '1', jobs: 1, timeScale: 10, ...options });
}

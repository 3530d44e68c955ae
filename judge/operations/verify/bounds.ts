// Each bound of the input is reached by some test.
import { bytesOf } from '../../files/content.ts';
import { countOf } from '../../model/units.ts';
import { type Check, check } from '../../model/verification.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import type { Test } from '../../prepare/test.ts';

export async function checkBounds(prepared: PreparedProblem, tests: Test[]): Promise<Check> {
  const { model, whyUntraced } = await prepared.inputModel();
  const { declaration, derivesTests } = prepared.problem;
  if (!model.sizes) return check('bounds', 'skipped', whyUntraced ?? 'the input is not declared');
  const all = model.bounds();
  const missed = new Set(all);
  const most: Record<string, number> = {};
  for (const test of tests) {
    if (missed.size === 0) break;
    const parsed = await model.validate(bytesOf(test.input()).toString());
    for (const label of model.boundsReachedBy(parsed)) missed.delete(label);
    for (const [name, size] of Object.entries(parsed.sizes ?? {})) most[name] = Math.max(most[name] ?? 0, size);
  }
  const gaps = [...missed].map((label) => {
    const [name = '', bound] = label.split(' = ');
    return `no test has ${label}${!declaration && most[name]! < Number(bound) ? `; the most is ${most[name]}` : ''}`;
  });
  if (declaration && !tests.some(({ isMaxN }) => isMaxN))
    gaps.push('no test has every size at its largest, so there is no max-N time');
  const whose = derivesTests && !declaration ? 'its own tests' : 'the tests';
  const reached = all.length - missed.size;
  const summary =
    missed.size > 0
      ? `${whose} miss ${countOf(missed.size, 'bound')}, and reach ${reached}`
      : `${whose} reach every bound (${reached})`;
  // Bounds that are read from a validator may not all be possible, and derived tests are not the setter's to mend.
  return check(
    'bounds',
    gaps.length === 0 ? 'passed' : declaration && !derivesTests ? 'failed' : 'warning',
    summary,
    gaps,
  );
}

import { describe, expect, test } from 'vitest';
import { lacks, maxn } from '../../support/judge.ts';

import { weakArchive } from './support.ts';

describe.skipIf(lacks('g++'))('tests that are derived from a validator', { timeout: 120_000 }, () => {
  const { problems, solutions, graded } = weakArchive();

  test('a right solution is timed at max-N, and its result says what it rests on', async () => {
    const result = await graded('1001', 'right');
    expect(result).toMatchObject({
      verdict: 'AC',
      maxN: { sizes: { n: 5000 }, derived: true },
      basis: { isStrong: true, sizes: { n: 5000 }, bounds: { n: 5000 } },
    });
    const derived = result.tests.filter((one) => one.derived).map(({ name }) => name);
    expect(derived).toEqual(
      expect.arrayContaining(['derived/smallest', 'derived/max-largest', 'derived/max-descending']),
    );
    expect(result.basis.derivedTests).toBe(derived.length);
    expect(result.caveats).toContain('the derived tests reach n=5000 (its bound)');
  });

  test('an overflow passes without them, and with them is shown on its smallest input', async () => {
    const without = await graded('1001', 'narrow', { derived: false });
    expect(without).toMatchObject({ verdict: 'AC', maxN: null, testCount: 51, basis: { isStrong: false } });
    const { stdout, exitCode } = await maxn(['grade', '1001', solutions.narrow, '--problems', problems]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain("the rejection rests on it, and on no test of the problem's own");
    expect(stdout).toMatch(/smallest +\d\n +\d+ \d+ \d+/);
    const replay = /replay +maxn (.*)/.exec(stdout)[1].split(' ');
    expect((await maxn([...replay, '--no-shrink'])).stdout).toMatch(/^WA/);
  });

  test.each([
    ['1002', 'right', /under the sanitizers, the reference .*overflow/],
    ['1003', 'right', /correct_a.c and correct_b.c disagree/],
    ['1011', 'right', /the reference prints nothing/],
    ['1009', 'slowOnTies', /the reference (itself takes|failed: took)/],
  ])('on problem %s, a failure that the reference casts doubt on is left out', async (problem, solution, reason) => {
    const result = await graded(problem, solution);
    expect(result.verdict).toBe('AC');
    expect(result.caveats.join('\n')).toMatch(reason);
    expect(result.tests.map(({ verdict }) => verdict)).toEqual(Array(result.testCount).fill('AC'));
  });
});

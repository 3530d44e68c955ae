import { describe, expect, test } from 'vitest';
import { generate, grade, verify } from '../../../judge/index.ts';
import { gradeFile } from '../../support/judge.ts';
import { arrayProblem, arraySolution, SUM_SPEC } from '../../support/problems.ts';

describe('a spec without tests', () => {
  const spec = SUM_SPEC.replace(/tests:[\s\S]*/, '');

  test('has them derived from its declaration, by the same plan', async () => {
    const problem = arrayProblem({ 'problem.yaml': spec });
    const result = await gradeFile(arraySolution(), { problem });
    expect(result).toMatchObject({ verdict: 'AC', maxN: { sizes: { N: 50 } } });
    expect((await generate(problem, { test: 'derived/max-largest' })).input).toBe(
      `50\n${Array(50).fill(100).join(' ')}\n`,
    );
    const rising = (await generate(problem, { test: 'derived/max-ascending' })).input
      .trim()
      .split(/\s/)
      .slice(1)
      .map(Number);
    expect([rising[0], rising.at(-1), rising]).toEqual([1, 100, rising.toSorted((a, b) => a - b)]);
    const wrong = await gradeFile(arraySolution('if (n == 50 && sum == 50) sum++;'), { problem });
    expect(wrong.failure).toMatchObject({ test: 'derived/max-smallest', derived: true });
    expect((await verify(problem)).problems[0].checks.filter(({ status }) => status === 'failed')).toEqual([]);
  });

  test('needs an input and a reference', async () => {
    const problem = arrayProblem({ 'problem.yaml': spec.replace(/reference:.*/, '') });
    await expect(grade(problem, arraySolution())).rejects.toThrow('only with an "input" and a "reference"');
  });
});

// The programs here spend a set amount of CPU time, so their figures don't depend on the machine's speed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bench } from '../../../judge/operations/bench/bench.ts';
import { rank } from '../../../judge/operations/bench/compare.ts';
import { benchReport } from '../../../judge/report/bench.ts';
import { styleFor } from '../../../judge/report/style.ts';
import { fileWith, folderWith } from '../../support/files.ts';
import { lacks, maxn } from '../../support/judge.ts';
import { arrayProblem, arraySolution, SUM_SPEC } from '../../support/problems.ts';

const ONES = '  - { group: ones, generator: random, with: { N: 50, a: 1 } }\n';
const problem = arrayProblem({ 'problem.yaml': SUM_SPEC.replace('N: 50 }, count: 2', 'N: 50 }') + ONES });
const shown = (record) => benchReport(styleFor(false), record, undefined);

test('solutions that noise does not tell apart share a rank, and only accepted ones have one', () => {
  const result = (ms, verdict = 'AC') => {
    const worst = { medianCpuMs: ms, samplesMs: [-2, -1, 0, 0, 0, 1, 2].map((offset) => ms + offset) };
    return { solution: `${ms}`, verdict, worst, families: [worst], rank: null, versusFastest: null };
  };
  const results = [result(200), result(101), result(100), result(1, 'WA')];
  rank(results);
  expect(results.map((one) => [one.rank, one.versusFastest?.isNoise])).toEqual([
    [3, false],
    [1, true],
    [1, undefined],
    [null, undefined],
  ]);
});

describe.skipIf(lacks('gcc'))('bench', () => {
  test('names the worst family, compares solutions, and leaves a wrong one unranked', async () => {
    const solutions = ['if (n == 50) spend(sum == 50 ? 40 : 10);', 'if (n == 50) spend(10);', 'if (n < 6) sum++;'].map(
      (twist) => arraySolution(twist),
    );
    const record = await bench(problem, [...solutions, fileWith('broken.c', '{')], { for: '100s' });
    const [slow, fast, wrong, broken] = record.results;
    expect(slow).toMatchObject({
      verdict: 'AC',
      rank: 2,
      worst: { test: 'ones/1', limitMs: 1000 },
      versusFastest: { isNoise: false },
    });
    expect(slow.families.map(({ test: name }) => name)).toEqual(['max/1', 'ones/1']);
    expect(fast).toMatchObject({
      rank: 1,
      startupMs: expect.any(Number),
      growth: null,
      growthNote: 'too fast to tell',
    });
    expect(wrong).toMatchObject({ verdict: 'WA', rank: null, failure: { test: 'small/1' } });
    expect(broken).toMatchObject({ verdict: 'CE', worst: null });
    expect(shown(record)).toMatch(
      /worst \d+ ms on ones\/1 \(N=50\)[\s\S]*wrong answer, so it is not ranked[\s\S]*× the time of the first \(/,
    );
  });

  test('a quick solution runs on every family even with no budget', async () => {
    const [result] = (await bench(problem, arraySolution(), { for: '1ms' })).results;
    expect(result.families.map(({ samplesMs }) => samplesMs.length)).toEqual([1, 1]);
    expect(result.growthNote).toBe('no time was left for it');
  });

  test('the tests that a slow solution has no time for are named', async () => {
    // Each run takes more than the families' share of the least time that a first pass gets.
    const [result] = (await bench(problem, arraySolution('if (n == 50) spend(1900);'), { for: '1ms', timeLimit: '5s' }))
      .results;
    expect(result.families.map(({ test: name }) => name)).toEqual(['max/1']);
    expect(result.caveats).toEqual([
      expect.stringMatching(/^--for left no time to run .*sum.c on 1 of the 2 max-N tests/),
    ]);
  });

  test('a wrong answer on a small test is found, though the first family takes all the time', async () => {
    const wrong = arraySolution('if (n == 50) spend(3100); else sum++;');
    const [result] = (await bench(problem, wrong, { for: '1ms', timeLimit: '5s' })).results;
    expect([result.verdict, result.rank]).toEqual(['WA', null]);
  });

  test('a solution that times out gets its growth, the largest size that fits, and a projection', async () => {
    const record = await bench(problem, arraySolution('spend(n * n / 5);'), { timeLimit: '100ms', for: '100s' });
    const [{ verdict, rank: place, worst, growth, timeout }] = record.results;
    expect([verdict, place, worst.stopped]).toEqual(['TLE', null, true]);
    expect(growth.exponent).toBeCloseTo(2, 0);
    expect(timeout.largestFitting.N).toBeCloseTo(20, -1);
    expect(timeout.projectedMs / 500).toBeCloseTo(1, 0);
    expect(shown(record)).toContain('(a projection, not a measurement)');
  });

  test('the hunt finds a valid input that the tests lack, and saves it', async () => {
    const guarded = arrayProblem({
      'generators.ts': "export const validate = ({ a }) => (a[0] > 90 ? 'high' : undefined);",
    });
    const spinner = arraySolution('while (sum > 3200) continue;');
    const [{ verdict, worst, hunt }] = (await bench(guarded, spinner, { for: '1ms', hunt: '150s', timeLimit: '100ms' }))
      .results;
    const [, ...values] = readFileSync(hunt.path, 'utf8').trim().split(/\s+/).map(Number);
    expect([verdict, worst.test, values.length]).toEqual(['TLE', 'hunt', 50]);
    expect([values[0] <= 90, values.reduce((a, b) => a + b) > 3200]).toEqual([true, true]);
  });

  test('a plain folder is timed on its longest inputs', async () => {
    const plain = folderWith({ 'a.in': '1\n1\n', 'a.out': '1\n' });
    expect((await bench(plain, arraySolution(), { for: '1ms' })).results[0]).toMatchObject({
      worst: { test: 'a' },
      growth: null,
    });
    await expect(bench(plain, arraySolution(), { hunt: '1s' })).rejects.toThrow(
      '--hunt needs a problem with a reference, and a declared input',
    );
  });

  test('--baseline exits 1 on a slowdown, and 0 without one', async () => {
    const env = { MAXN_RESULTS: folderWith() };
    const solution = arraySolution('if (n == 50) spend(10);');
    const timed = (...flags) => maxn(['bench', problem, solution, '--for', '100s', '--json', ...flags], { env });
    const { id } = JSON.parse((await timed()).stdout);
    expect((await timed('--baseline', id)).exitCode).toBe(0);
    writeFileSync(solution, readFileSync(solution, 'utf8').replace('spend(10)', 'spend(40)'));
    expect(await timed('--baseline', join(env.MAXN_RESULTS, `${id}.json`))).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('slower: '),
    });
  });
});

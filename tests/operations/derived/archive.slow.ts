import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bench, generate, grade, scan, stress, verify } from '../../../judge/index.ts';
import { fileWith, folderWith } from '../../support/files.ts';
import { gradeFile, lacks, maxn } from '../../support/judge.ts';
import { listSum, listValidator, TESTLIB } from '../../support/testlib.ts';

import { SAMPLE, weakArchive } from './support.ts';

describe.skipIf(lacks('g++'))('derived tests, in every command and where they fall short', { timeout: 120_000 }, () => {
  const { problems, solutions, graded } = weakArchive();

  test('a timeout comes with its family, its sizes and its growth', async () => {
    const { verdict, failure } = await graded('1001', 'slow', { shrink: true });
    expect([verdict, failure]).toMatchObject([
      'TLE',
      { test: 'derived/max-uniform', derived: true, sizes: { n: 5000 } },
    ]);
    expect(failure.growth.largestFitting.n).toBeLessThan(2500);
  });

  test.skipIf(lacks('python3', 'pypy3'))(
    'Python that is too slow only in CPython is run in PyPy, unless it is named',
    async () => {
      const source = `import sys
n, *a = map(int, sys.stdin.read().split())
while n == 5000 and not hasattr(sys, 'pypy_version_info'): pass
print(sum(a))
`;
      const options = { problem: '1001', problems, timeScale: 0.2, test: 'derived/max-uniform' };
      const guessed = await gradeFile(fileWith('sum.py', source), options);
      expect(guessed).toMatchObject({
        verdict: 'AC',
        language: 'pypy',
        build: { notes: [expect.stringContaining('CPython is too slow')] },
      });
      expect(await gradeFile(fileWith('sum.py', source), { ...options, language: 'python' })).toMatchObject({
        verdict: 'TLE',
      });
    },
  );

  test('stress and bench pass over such failures too', async () => {
    const { verdict, runs, caveats } = await stress('1002', solutions.right, { problems, runs: 60, seed: '1' });
    expect([verdict, caveats]).toEqual(['AC', [expect.stringContaining(`it fails ${60 - runs} derived inputs`)]]);
    const [result] = (await bench('1003', solutions.right, { problems, for: '1s' })).results;
    expect([result.verdict, result.basis.isStrong]).toEqual(['AC', false]);
  });

  test('where the reference fails at max-N, the inputs are made smaller and the verdict is weak', async () => {
    const result = await graded('1004', 'right');
    expect(result).toMatchObject({ verdict: 'AC', maxN: null, basis: { isStrong: false, bounds: { n: 5000 } } });
    expect(result.basis.sizes.n).toBeGreaterThan(400);
    expect(result.caveats.join('\n')).toMatch(
      /no max-N input could be made: on derived\/max-\w+, the reference failed/,
    );
  });

  test.each([
    ['1006', /no large input could be made: the validator reads in a way that can't be followed/],
    ['1007', /no max-N input could be made: the validator refuses the larger ones/],
    ['1010', /no large input could be made: the validator runs for too long/],
  ])("a validator that can't be used, as on problem %s, leaves a note", async (problem, note) => {
    const options = { timeScale: 0.1, timeLimit: '5s' };
    const result = await graded(problem, 'right', options);
    expect(result).toMatchObject({ verdict: 'AC', maxN: null, basis: { isStrong: false } });
    expect(result.caveats.join('\n')).toMatch(note);
    const activities = [];
    await graded(problem, 'right', { ...options, onEvent: ({ activity }) => activities.push(activity) });
    expect(activities).not.toContain('reading the validator');
    await expect(generate(problem, { problems, max: true, timeScale: 0.1 })).rejects.toThrow('has no max-N: the');
  });

  test('with no reference it says so first, and times max-N with the answer unchecked', async () => {
    const events = [];
    const result = await graded('1005', 'narrow', { onEvent: (event) => events.push(event) });
    expect(events[0]).toMatchObject({ type: 'warning', message: expect.stringContaining('--reference FILE') });
    expect(result).toMatchObject({
      verdict: 'AC',
      maxN: { sizes: { n: 5000 }, unchecked: true },
      basis: { isStrong: false },
    });
    expect(await graded('1005', 'short')).toMatchObject({ verdict: 'RE', failure: { derived: true } });
    const unanswered = await graded('1008', 'right');
    expect(unanswered).toMatchObject({ verdict: 'JE', maxN: { verdict: 'AC', unchecked: true } });
    expect(unanswered.message).toContain('no answer could be checked');
  });

  test('--reference supplies one, for grade and for stress', async () => {
    const options = { problems, reference: solutions.right };
    const result = await graded('1008', 'narrow', options);
    expect(result).toMatchObject({
      verdict: 'WA',
      failure: { derived: true, replay: expect.stringContaining('--reference') },
    });
    expect(result.tests[0].name).toBe('generator/1');
    const { stdout } = await maxn([
      'stress',
      '1005',
      solutions.narrow,
      '--problems',
      problems,
      '--reference',
      solutions.right,
      '--json',
    ]);
    expect(JSON.parse(stdout).counterexample).toMatchObject({ verdict: 'WA', derived: true, sizes: { n: 3 } });
    await expect(grade('1005', solutions.right, { problems, reference: 'none.c' })).rejects.toThrow(
      "can't read the reference none.c",
    );
  });

  test('gen --max, growth and the hunt follow', async () => {
    const { input, sizes } = await generate('1001', { problems, max: true });
    expect([sizes, input.split(' ').length]).toEqual([{ n: 5000 }, 5000]);
    expect((await generate('1001', { problems, test: 'derived/smallest' })).input).toBe('1\n1\n');
    expect((await generate('1001', { problems })).input).toMatch(/^2\n\d 4\n$/);
    const [result] = (await bench('1001', solutions.right, { problems, for: '2s', hunt: '1s' })).results;
    expect(result).toMatchObject({
      verdict: 'AC',
      worst: { sizes: { n: 5000 }, derived: true },
      basis: { isStrong: true },
    });
    expect(result.ladder.length).toBeGreaterThan(3);
    expect(result.hunt.tries).toBeGreaterThan(0);
  });

  test('a scan counts strong and weak results apart, in the terminal and on its page', async () => {
    const folder = folderWith({ '1001.c': listSum(), '1004.c': listSum(), '1005.c': listSum() });
    const html = join(folderWith(), 'scan.html');
    const { stdout } = await maxn(['scan', folder, '--problems', problems, '--html', html]);
    for (const text of [stdout, readFileSync(html, 'utf8')]) {
      expect(text).toContain('3 accepted (1 strong, 2 weak)');
      expect(text).toContain('up to n=5000 (its bound)');
      expect(text).toMatch(/weak: on \d+ tests, up to n=\d+ of 5000/);
    }
    const { results } = await scan(folder, { problems, derived: false });
    expect(results.map(({ remembered, testCount }) => [remembered, testCount])).toEqual([
      [false, 51],
      [false, 51],
      [false, 1],
    ]);
  });

  test("verify sums up repeated inputs, and names the bounds that the problem's own tests miss", async () => {
    const [{ passed, checks }] = (await verify('1001', { problems })).problems;
    const detailsOf = (wanted) => checks.find(({ name }) => name === wanted).details;
    expect(passed).toBe(true);
    expect(detailsOf('inputs')).toEqual([expect.stringMatching(/^41 tests repeat an earlier input/)]);
    expect(detailsOf('bounds')).toEqual([
      'no test has n = 1',
      'no test has n = 5000; the most is 3',
      'no test has a = 1000000000 (largest)',
    ]);
  });

  test('a native problem with a testlib validator gets them, and a Kattis package is only stressed with them', async () => {
    const sources = { 'testlib.h': TESTLIB, 'validator.cpp': listValidator() };
    const native = folderWith({
      ...sources,
      ...SAMPLE,
      'right.c': listSum(),
      'problem.yaml':
        'maxn: 1\nvalidator: validator.cpp\nreference: right.c\ntests: [{ group: samples, files: "*.in" }]\n',
    });
    expect(await graded(native, 'narrow')).toMatchObject({ verdict: 'WA', failure: { derived: true } });
    const kattis = folderWith({
      'problem.yaml': 'name: Sum\n',
      'data/secret/1.in': SAMPLE['sample_1.in'],
      'data/secret/1.ans': SAMPLE['sample_1.out'],
      'input_validators/list/testlib.h': TESTLIB,
      'input_validators/list/validator.cpp': listValidator().replace('inf.readEof();', 'inf.readEof();\n  return 42;'),
      'submissions/accepted/right.c': listSum(),
    });
    expect(await graded(kattis, 'narrow', { timeLimit: '1s' })).toMatchObject({ verdict: 'AC', testCount: 1 });
    const { counterexample } = await stress(kattis, solutions.narrow, { timeLimit: '1s', seed: '1' });
    expect(counterexample.sizes).toEqual({ n: 3 });
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bench, generate, grade, scan, stress, verify } from '../../judge/index.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeFile, lacks, maxn } from '../support/judge.ts';
import { arrayProblem, arraySolution, SUM_SPEC } from '../support/problems.ts';
import { listSum, listValidator, TESTLIB } from '../support/testlib.ts';

const SAMPLE = { 'sample_1.in': '3\n1 2 3\n', 'sample_1.out': '6\n' };
const WEAK = {
  'metadata.yaml': 'timeLimitMs: 300\n',
  ...SAMPLE,
  'generator.c':
    '#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { printf("2\\n%d 4\\n", 1 + atoi(v[1]) % 9); }\n',
  'validator.cpp': listValidator(),
};

const PROBLEMS = {
  1001: { ...WEAK, 'correct.c': listSum() },
  1002: { ...WEAK, 'correct.c': listSum('', 'int') },
  1003: { ...WEAK, 'correct_a.c': listSum('sum += n > 3;'), 'correct_b.c': listSum() },
  1004: { ...WEAK, 'correct.c': listSum('if (n > 1000) abort();') },
  1005: WEAK,
  1011: { ...WEAK, 'correct.c': listSum('if (n == 1) return 0;') },
  1006: { ...WEAK, 'correct.c': listSum(), 'validator.cpp': listValidator().replace('inf.readEof();', '') },
  1007: {
    ...WEAK,
    'correct.c': listSum(),
    'validator.cpp': listValidator('ensure(n < 4 || n * 7919 % 1009 == 1010);'),
  },
  1008: { 'metadata.yaml': '', 'validator.cpp': WEAK['validator.cpp'], 'generator.c': WEAK['generator.c'] },
  1009: { ...WEAK, 'correct.c': listSum('if (n == 5000 && a[0] == a[1]) spend(190);') },
  1010: {
    ...WEAK,
    'correct.c': listSum(),
    'validator.cpp': listValidator('for (volatile int loops = n > 3; loops;) continue;'),
  },
};

const archiveFiles = () => ({
  'third_party/testlib/testlib.h': TESTLIB,
  ...Object.fromEntries(
    Object.entries(PROBLEMS).flatMap(([id, files]) =>
      Object.entries(files).map(([name, text]) => [`testcase/boj/${id}/${name}`, text]),
    ),
  ),
});

describe.skipIf(lacks('g++'))('tests that are derived from a validator', { timeout: 120_000 }, () => {
  let problems;
  const solutions = {};
  const graded = (problem, solution, options = {}) => gradeFile(solutions[solution], { problem, problems, ...options });

  beforeAll(() => {
    problems = folderWith(archiveFiles());
    const sources = {
      right: listSum(),
      narrow: listSum('', 'int'),
      short: listSum('if (n > 500) abort();'),
      slow: listSum('spend(n * (double)n / 20000);'),
      slowOnTies: listSum('if (n == 5000 && a[0] == a[1]) spend(400);'),
    };
    for (const [name, source] of Object.entries(sources)) solutions[name] = fileWith(`${name}.c`, source);
  });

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

describe.skipIf(lacks('g++'))('a native problem with a testlib validator', { timeout: 120_000 }, () => {
  const files = { 'testlib.h': TESTLIB, ...SAMPLE };
  const spec = (more) => `maxn: 1\nvalidator: validator.cpp\ntests: [{ group: samples, files: "*.in" }]\n${more}\n`;

  test('a reference that is a module has to meet the limit too', async () => {
    const source = `export function solve(text) {
      const [n, ...a] = text.trim().split(/\\s+/).map(Number);
      while (n === 5000 && a[0] === 1) continue;
      return a.reduce((sum, value) => sum + value);
    }`;
    const limits = 'limits: { time: 300ms, allowances: off }\nreference: reference.ts';
    const problem = folderWith({
      ...files,
      'validator.cpp': listValidator(),
      'reference.ts': source,
      'problem.yaml': spec(limits),
    });
    const { verdict, caveats } = await gradeFile(
      fileWith('same.c', listSum('while (n == 5000 && a[0] == 1) spend(1);')),
      { problem },
    );
    expect([verdict, caveats.join()]).toEqual(['AC', expect.stringContaining('did not finish within 300 ms')]);
  });

  test('a size without a bound gives no max-N', async () => {
    const validator = listValidator().replace('readInt(1, 5000, "n")', 'readInt()');
    const testlib = TESTLIB.replace(
      'void readSpace',
      'int readInt() { return readInt(0, 1 << 30, ""); }\n  void readSpace',
    );
    const problem = folderWith({
      ...files,
      'testlib.h': testlib,
      'validator.cpp': validator,
      'right.c': listSum(),
      'problem.yaml': spec('reference: right.c'),
    });
    const result = await gradeFile(fileWith('right.c', listSum()), { problem });
    expect(result).toMatchObject({
      verdict: 'AC',
      maxN: null,
      basis: { isStrong: false, sizes: { size: 3 }, bounds: {} },
    });
    expect(result.caveats).toContain('no max-N input could be made: size has no stated bound');
  });
});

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

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Cache } from '../../judge/files/cache.ts';
import { readBeside } from '../../judge/formats/plain/read.ts';
import { grade } from '../../judge/index.ts';
import { testFilesOf } from '../../judge/problem/tests.ts';
import { folderWith } from '../support/files.ts';
import { lacks, maxn } from '../support/judge.ts';
import { SUM, withTwoNumbers } from './support.ts';

const PRODUCT = withTwoNumbers('printf("%d\\n", a * b);');

/** Each name that ends in .in gets an answer. */
async function testsOf(solution, names) {
  const files = names.split(' ').flatMap((name) => [name, name.replace(/\.in$/, '.out')]);
  const folder = folderWith(Object.fromEntries([solution, ...files].map((name) => [name, '1\n'])));
  const problem = await readBeside(join(folder, solution), new Cache());
  return testFilesOf(problem)
    .map(({ name }) => name)
    .join(' ');
}

test.each([
  ['a.py', 'b.py a_1.in a2.in b_1.in', 'a2 a_1'],
  ['a.py', 'a_1.in b_1.in c1.in', 'a_1'],
  ['b.py', 'a.py tests/A/1.in tests/B/1.in', 'tests/B/1'],
  ['a_slow.py', 'a.py b.py a_1.in b_1.in', 'a_1'],
  ['c1.py', 'c2.py c1_1.in c2_1.in', 'c1_1'],
  ['a2.py', 'a.py a1.in a2.in a3.in', 'a1 a2 a3'],
  ['a.py', 'a2.py a1.in a2.in', 'a1 a2'],
  ['c.py', 'c2.py c_1.in c2_1.in', 'c_1'],
  ['a_slow.py', 'a_1.in b_1.in', 'a_1'],
  ['problemA.py', 'problemB.py A1.in B1.in', 'A1'],
  ['a.py', 'a_1.in big.in regressions/b7c0.in', 'a_1 big regressions/b7c0'],
  ['1000.py', '1000-1.in 1001-1.in', '1000-1'],
  ['1.py', '2.py 1_2.in 2_1.in', '1_2'],
  ['1.py', '1.in 2.in', '1 2'],
  ['sum.py', 'sum.in knapsack.in test/sample-1.in', 'sum test/sample-1'],
  ['main.py', 'brute.py gen.py test.py big.in test/sample-1.in', 'big test/sample-1'],
  ['합.py', `곱.py ${'합1.in'.normalize('NFD')} 곱1.in`, '합1'.normalize('NFD')],
])('%s beside %s takes %s', async (solution, names, expected) => {
  expect(await testsOf(solution, names)).toBe(expected);
});

test.each([
  ['c.py', 'a.py a_1.in b_1.in'],
  ['c2.py', 'c1.py c1.in c3.in'],
  ['1850C.py', '1850A.py 1850A.in 1850B.in'],
  ['boj_1001.py', '1000.py 1000.in 1002.in'],
  ['sum.py', 'F-Other/maxn-problem.json F-Other/sample-1.in'],
])("%s beside %s doesn't take another's tests for want of its own", async (solution, names) => {
  await expect(testsOf(solution, names)).rejects.toThrow('there is no test beside');
});

describe.skipIf(lacks('gcc'))('grading a solution alone', () => {
  test('each gets its own tests, and the report says what was paired', async () => {
    const tests = { 'a_in1.txt': '2 3\n', 'a_out1.txt': '5\n', 'b_1.in': '2 3\n', 'b_1.ans': '7\n' };
    const cwd = folderWith({ 'a.c': SUM, 'b.c': PRODUCT, ...tests });
    const { stdout, exitCode } = await maxn(['grade', 'a.c', 'b.c'], { cwd });
    expect(stdout).toMatch(/^AC +a\.c.*\nWA +b\.c[\s\S]*maxn grade b\.c --test b_1\n/);
    expect(stdout).toContain('a_in1.txt with a_out1.txt');
    expect(exitCode).toBe(1);
  });

  test('no spec beside it is read, so none of its code runs', async () => {
    const spec = { 'problem.yaml': 'maxn: 1\nreference: bomb.ts\n', 'bomb.ts': 'throw new Error("it ran")' };
    const folder = folderWith({ 'a.c': SUM, '1.in': '1 2', '1.out': '3', ...spec });
    const [{ verdict, caveats }] = (await grade(join(folder, 'a.c'))).results;
    expect([verdict, caveats]).toEqual(['AC', [expect.stringMatching(/^problem\.yaml is not read/)]]);
  });

  test('an input without an answer is run and shown, or answered by a reference', async () => {
    const folder = folderWith({ 'a.c': PRODUCT, 'right.c': SUM, '1.in': '2 2', '1.out': '4', '0.in': '3 4' });
    const [alone] = (await grade(join(folder, 'a.c'))).results;
    expect(alone).toMatchObject({ verdict: 'AC', outputs: [{ test: '0', output: '12\n' }] });
    expect(alone.tests.map(({ unchecked }) => unchecked)).toEqual([undefined, true]);
    const [checked] = (await grade(join(folder, 'a.c'), [], { reference: join(folder, 'right.c') })).results;
    expect(checked.failure).toMatchObject({ test: '0', difference: { expected: '7', actual: '12' } });
  });

  test('with no answer at all there is no AC', async () => {
    const [result] = (await grade(join(folderWith({ 'a.c': SUM, 'input.txt': '3 4' }), 'a.c'))).results;
    expect(result).toMatchObject({ verdict: 'JE', outputs: [{ output: '7\n' }] });
  });

  test("cph's tests and limits are used, though the folder has moved", async () => {
    const saved = { name: 'A', timeLimit: 1500, memoryLimit: 64, tests: [{ input: '1 2', output: '3', id: 1 }] };
    const folder = folderWith({ 'a.c': SUM, [`.cph/.a.c_${'0'.repeat(32)}.prob`]: JSON.stringify(saved) });
    const [result] = (await grade(join(folder, 'a.c'))).results;
    expect(result).toMatchObject({ verdict: 'AC', testCount: 1, limits: { timeMs: 1500, memoryMB: 64 } });
  });

  test('--all-tests lists every failure', async () => {
    const tests = [2, 3, 4].flatMap((n) => [
      [`${n}.in`, `${n} ${n}`],
      [`${n}.out`, `${2 * n}`],
    ]);
    const cwd = folderWith({ 'a.c': PRODUCT, ...Object.fromEntries(tests) });
    const { stdout } = await maxn(['grade', 'a.c', '--all-tests'], { cwd });
    expect(stdout).toMatch(/test +3: [\s\S]*also +WA +4: line 1 has 16 where the answer has 8\n/);
  });

  test('stress --keep without a problem keeps the counterexample for this solution, once', async () => {
    const generator = '#include <stdio.h>\nint main(int c, char **v) { printf("3 %c\\n", v[1][0]); }';
    const cwd = folderWith({ 'a.c': PRODUCT, 'right.c': SUM, 'gen.c': generator, 'a_1.in': '2 2', 'a_1.out': '4' });
    const flags = ['--generator', 'gen.c', '--reference', 'right.c', '--keep', '--seed', '3', '--shrink-for', '1ms'];
    for (const _ of [1, 2]) await maxn(['stress', 'a.c', ...flags], { cwd });
    expect((await grade(join(cwd, 'a.c'))).results[0]).toMatchObject({ verdict: 'WA', testCount: 2 });
  });

  test('add writes a pasted sample that grade then uses, and overwrites nothing', async () => {
    const cwd = folderWith({ 'a.c': SUM, 'b.c': PRODUCT, 'a-1.out': 'kept' });
    await maxn(['add', 'a.c'], { cwd, input: '2\u00a03\r\n===\r\n5\r\n' });
    await maxn(['add', 'b.c'], { cwd, input: '2 3\n===\n6' });
    expect((await maxn(['grade', 'a.c', 'b.c'], { cwd })).stdout).toContain('2 accepted');
    expect(readFileSync(join(cwd, 'a-1.out'), 'utf8')).toBe('kept');
    expect((await maxn(['add'], { cwd, input: '1\n===\n2' })).stderr).toContain('name a solution');
    expect((await maxn(['add'], { cwd, input: '1\n===\n2\n===\n' })).stderr).toContain('several lines of ===');
  });
});

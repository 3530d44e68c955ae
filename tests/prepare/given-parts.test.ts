import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade, stress } from '../../judge/index.ts';
import { SUM, withTwoNumbers } from '../formats/support.ts';
import { fileWith, folderWith, sumProblem } from '../support/files.ts';
import { gradeFile, lacks } from '../support/judge.ts';
import { arrayProblem, arraySolution } from '../support/problems.ts';

const cat = fileWith('cat.c', '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0; ) putchar(c); }');
const printing = (output, answer, more = {}) => folderWith({ '1.in': output, '1.out': answer, ...more });
const generatorOf = (body, before = '') =>
  fileWith(
    'gen.c',
    `#include <stdio.h>\n#include <stdlib.h>\n${before}\nint main(int c, char **v) { int seed = atoi(v[1]); ${body} }`,
  );

describe.skipIf(lacks('gcc'))('how outputs are judged', () => {
  test.each([
    ['Yes\nno', 'YES\nNO', '--ignore-case', { ignoreCase: true }],
    ['0.3333333 2', '0.33333333333 2', '--tolerance 1e-6', { tolerance: 1e-6 }],
  ])('%j for %j is WA that names %s, and passes with it', async (output, answer, flag, options) => {
    const problem = printing(output, answer);
    expect((await gradeFile(cat, { problem })).failure.hint).toContain(flag);
    expect((await gradeFile(cat, { problem, ...options })).verdict).toBe('AC');
  });

  test.each([
    ['Yes 1', 'YES 2'],
    ['1000000001', '1000000000'],
    ['0.34', '0.33'],
  ])('%j for %j names no flag', async (output, answer) => {
    expect((await gradeFile(cat, { problem: printing(output, answer) })).failure.hint).toBeUndefined();
  });

  test("a flag doesn't switch a problem's checker off", async () => {
    const spec = 'maxn: 1\nchecker: check.ts\ntests: [{ group: all, files: "*.in" }]';
    const more = {
      'problem.yaml': spec,
      'check.ts': 'export const check = (_, out) => (/b/.test(out) ? undefined : "no b");',
    };
    const verdictOf = async (output) =>
      (await gradeFile(cat, { problem: printing(output, 'a', more), ignoreCase: true })).verdict;
    expect(await Promise.all(['A', 'b', 'c'].map(verdictOf))).toEqual(['AC', 'AC', 'WA']);
  });

  test.each([
    ['check.ts', 'export const check = (_, output) => (parseInt(output) % 2 ? "odd" : undefined);'],
    ['check.c', '#include <stdio.h>\nint main(int c, char **v) { fscanf(fopen(v[2], "r"), "%d", &c); return c % 2; }'],
  ])('--checker %s decides', async (name, source) => {
    const checker = fileWith(name, source);
    const verdictOf = async (output) => (await gradeFile(cat, { problem: printing(output, '1'), checker })).verdict;
    expect([await verdictOf('4'), await verdictOf('1')]).toEqual(['AC', 'WA']);
  });

  test('--sanitize finds an overflow that gives the right output, with its line', async () => {
    const path = fileWith('a.c', withTwoNumbers('volatile int big = 2147483647; big += a; printf("%d\\n", a + b);'));
    expect((await gradeFile(path)).verdict).toBe('AC');
    const { verdict, failure } = await gradeFile(path, { sanitize: true });
    expect([verdict, failure.crash]).toEqual(['RE', expect.stringMatching(/^signed integer overflow.* at a\.c:3$/)]);
    expect(failure.replay).toContain('--sanitize');
  });
});

describe.skipIf(lacks('gcc'))('a generator of your own', () => {
  const wrongOn77 = arraySolution('sum += n == 2 && a[0] == 77 && a[1] == 77;');

  test.each([
    ['program', generatorOf('printf("2\\n77 %d\\n", 70 + seed % 10);')],
    ['module', fileWith('gen.ts', 'export const generate = (random) => "2\\n77 " + random.int(75, 79);')],
  ])("as a %s replaces only the problem's generators, and --keep works", async (_, generator) => {
    const problem = arrayProblem();
    const { counterexample } = await stress(problem, wrongOn77, { generator, seed: '1', runs: 50, keep: true });
    expect(counterexample).toMatchObject({ input: '2\n77 77\n', expected: expect.stringMatching(/^154/) });
    expect((await gradeFile(wrongOn77, { problem })).failure.test).toMatch(/^regressions\//);
  });

  test("is held to the problem's declaration", async () => {
    const generator = generatorOf('printf("1\\n%d\\n", 5000 + seed);');
    await expect(stress(arrayProblem(), wrongOn77, { generator, runs: 5 })).rejects.toThrow(
      /generator.*gen\.c.*invalid/,
    );
  });

  test("finds the archive's testlib.h, and a plain folder keeps the counterexample with its answer", async () => {
    const problems = folderWith({ 'third_party/testlib/testlib.h': '#define FIRST 7\n', 'testcase/boj/1/x': '' });
    const generator = generatorOf('printf("%d %d\\n", FIRST, seed % 5);', '#include "testlib.h"');
    const [problem, wrong] = [sumProblem(), fileWith('a.c', withTwoNumbers('puts("3");'))];
    const parts = { generator, reference: fileWith('right.c', SUM), problems };
    expect((await grade(problem, wrong, parts)).results[0].failure.test).toBe('gen.c/1');
    await stress(problem, wrong, { ...parts, keep: true, shrinkFor: '1ms' });
    expect(readdirSync(join(problem, 'regressions'))).toHaveLength(2);
    expect((await gradeFile(wrong, { problem })).verdict).toBe('WA');
  });
});

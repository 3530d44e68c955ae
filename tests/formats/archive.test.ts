import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { bench, describeProblem, generate, grade, listProblems, stress } from '../../judge/index.ts';
import { loadLanguages } from '../../judge/languages/table.ts';
import { searchPathOf } from '../../judge/operations/runtime.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { lacks, maxn } from '../support/judge.ts';
import { zipWith } from '../support/zip.ts';

const program = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { ${body} }\n`;
const answering = (expression) => program(`int n; scanf("%d", &n); printf("%d \\n", ${expression});`);
const DOUBLE = answering('2 * n');
const WRONG_FROM_40 = answering('n < 40 ? 2 * n : 0');
const PRINTS_SEED = program('printf("%d\\n", atoi(v[1]) % 100);');
const validator = (most) => `#include "testlib.h"\nint main() { return readNumber(stdin) > ${most}; }\n`;
const SAMPLE = { 'sample_1.in': '1\r\n', 'sample_1.out': '2\n' };

const PROBLEMS = {
  'boj/1': {
    'metadata.yaml':
      'title: Double\ntimeLimitMs: 500\nmemoryLimitMb: 64\ncodes: {correct_c.c: c99, correct_a.cs: swift}\n',
    'description.md': 'Print twice the number.',
    ...SAMPLE,
    'testcase_big.txt': '7\n',
    'generator_seed.c': PRINTS_SEED,
    'singlegen_max.c': program('printf("%d\\n", 98 + c);'),
    'singlegen_max.c.out': '198\n',
    'validator.cpp': validator(99),
    'correct_a.cs': '',
    'correct_b.c': 'this does not compile',
    'correct_c.c': answering('__STDC_VERSION__ == 199901 ? 2 * n : 0'),
    'rejected_late.c': WRONG_FROM_40,
  },
  'boj/2': {
    'generator.c': PRINTS_SEED,
    'validator.cpp': validator(44),
    'correct_a.c': DOUBLE,
    'correct_b.c': answering('n == 3 ? 0 : 2 * n'),
  },
  'boj/3': {
    'metadata.yaml': 'isSpecialJudge: true\n',
    'testcase_1.txt': '5\n',
    'correct.c': DOUBLE,
    // Any even number, with nothing at all after it.
    'checker.cpp': `#include "testlib.h"
      int main(int, char **v) { FILE *f = fopen(v[2], "r"); return readNumber(f) % 2 || fgetc(f) != EOF; }`,
  },
  'boj/4': { 'metadata.yaml': 'outputOnly: true\n', 'correct.c': program('puts("0");') },
  'boj/5': {
    'metadata.yaml': 'timeLimitMs: 0\ncodes: {correct.cs: swift}\n',
    ...SAMPLE,
    'additional_1.in': '3\n',
    'correct.cs': '',
  },
  'boj/6': { 'metadata.yaml': 'isSpecialJudge: true\n', ...SAMPLE, 'correct.c': DOUBLE },
  'boj/7': { 'correct.c': 'int twice(int n) { return 2 * n; }' },
  'boj/8': { 'metadata.yaml': 'codes: {correct.cs: swift}\n', 'generator.c': PRINTS_SEED, 'correct.cs': '' },
  'boj/9': { ...SAMPLE, 'correct.c': answering('n') },
  'boj/10': { 'metadata.yaml': 'title: Guess\ninteractive: true\n', ...SAMPLE },
  'cup/2020/a': { 'metadata.yaml': 'title: Cup\n', ...SAMPLE },
};

const FILES = {
  'third_party/testlib/testlib.h':
    '#include <cstdio>\nint readNumber(FILE *file) { int n = 0; fscanf(file, "%d", &n); return n; }\n',
  ...Object.fromEntries(
    Object.entries(PROBLEMS).flatMap(([id, files]) =>
      Object.entries(files).map(([name, text]) => [`testcase/${id}/${name}`, text]),
    ),
  ),
};

let problems: string;
let right: string;
let wrong: string;

beforeAll(() => {
  problems = folderWith(FILES);
  [right, wrong] = [fileWith('right.c', DOUBLE), fileWith('wrong.c', WRONG_FROM_40)];
});

const resultOf = async (id, solution = right) => (await grade(id, solution, { problems })).results[0];

describe('finding', () => {
  test.each(['.', 'testcase', 'testcase/boj'])('--problems takes %s', async (part) => {
    const problem = await describeProblem('1', { problems: join(problems, part) });
    expect(problem).toMatchObject({ name: 'Double', statement: 'Print twice the number.', testCount: 53 });
    expect(problem.limits).toMatchObject({ timeMs: 500, memoryMB: 64, outputMB: 80 });
  });

  test('by namespace, by path, and in a zip', async () => {
    const idOf = async (wanted, options = { problems }) => (await describeProblem(wanted, options)).id;
    expect(await idOf('boj/1')).toBe('1');
    expect(await idOf('cup/2020/a')).toBe('cup/2020/a');
    expect(await idOf(join(problems, 'testcase/cup/2020/a'), {})).toBe('cup/2020/a');
    expect(await idOf('1', { problems: await zipWith('archive.zip', FILES) })).toBe('1');
    for (const id of ['cup/2020', 'cup/../boj/1']) await expect(idOf(id)).rejects.toThrow('no problem folder');
  });

  test('only the first namespace gives slower languages more', async () => {
    const pythonMs = async (id) => (await describeProblem(id, { problems })).limitsByLanguage.python.timeMs;
    expect([await pythonMs('5'), await pythonMs('cup/2020/a')]).toEqual([8000, 2000]);
  });

  test('neither a hit nor a miss looks at another problem', async () => {
    const root = folderWith({
      'testcase/FORMAT.md': '',
      'testcase/boj/1/sample.in': '1',
      'testcase/boj/1/sample.out': '2',
    });
    // A search by alias would find this one.
    symlinkSync(folderWith({ 'problem.yaml': 'maxn: 1\naliases: ["99"]\n' }), join(root, 'testcase/boj/2'));
    const options = { problems: join(root, 'testcase/boj') };
    expect((await describeProblem('1', options)).testCount).toBe(1);
    await expect(describeProblem('99', options)).rejects.toThrow('unknown problem "99"');
  });

  test('a link may share a problem, but may not lead outside or in a circle', async () => {
    const root = folderWith({
      'testcase/FORMAT.md': '',
      'testcase/cup/a/correct.c': '',
      'testcase/cup/c/correct.c': '',
    });
    symlinkSync('a', join(root, 'testcase/cup/b'));
    symlinkSync('..', join(root, 'testcase/cup/up'));
    symlinkSync(fileWith('private.txt', '1'), join(root, 'testcase/cup/c/sample.in'));
    const list = await listProblems({ problems: root });
    expect(list.problems.map(({ id }) => id).filter((id) => id.includes('/'))).toEqual(['cup/a', 'cup/b']);
    expect(list.errors).toEqual([expect.stringContaining('sample.in leads outside')]);
  });

  test("a user's own testcase/boj is no archive", async () => {
    const root = folderWith({ 'testcase/boj/1/a.in': '1', 'testcase/boj/1/a.ans': '2' });
    expect((await describeProblem('1', { problems: join(root, 'testcase/boj') })).limits.memoryMB).toBe(512);
  });

  test('the list marks what is refused, and an unknown key is an error', async () => {
    const list = await listProblems({ problems });
    const own = list.problems.filter(({ folder }) => folder.includes('/testcase/'));
    expect(own.map(({ id, refusal }) => (refusal ? `(${id})` : id)).join(' ')).toBe(
      '1 2 3 4 5 (6) (7) (8) 9 cup/2020/a',
    );
    expect(list.errors).toEqual([expect.stringMatching(/metadata.yaml:2:1: unknown key "interactive"/)]);
  });

  test('its solutions are known, but for those in a language that maxn lacks', async () => {
    const { solutions } = await searchPathOf({ problems }, await loadLanguages(undefined)).find('1');
    expect(solutions.map(({ path, verdicts }) => [path.split('/').at(-1), verdicts.includes('AC')])).toEqual([
      ['correct_b.c', true],
      ['correct_c.c', true],
      ['rejected_late.c', false],
    ]);
  });
});

describe.skipIf(lacks('gcc', 'g++'))('judging', () => {
  test('answers come from the first reference that builds, and only its own files get its tags', async () => {
    const own = join(problems, 'testcase/boj/1/correct_c.c');
    const { results } = await grade('1', [right, wrong, own], { problems });
    expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'AC']);
    expect(results.map(({ build }) => /-std=(\w+)/.exec(build.command)[1])).toEqual(['gnu11', 'gnu11', 'gnu99']);
    expect(results[1].failure).toMatchObject({ test: 'generator_seed/41', input: '40\n' });
    const names = results[0].tests.map(({ name }) => name);
    expect([...names.slice(0, 3), names.at(-1)]).toEqual([
      'sample_1',
      'testcase_big',
      'generator_seed/1',
      'singlegen_max',
    ]);
  });

  test('the report says what the verdict rests on', async () => {
    const { stdout } = await maxn(['grade', '1', right], { env: { MAXN_PROBLEMS: problems } });
    expect(stdout).toContain('rests on 51 different inputs of at most 3 B');
  });

  test('gen, stress and bench; a kept counterexample stays out of the archive', async () => {
    expect((await generate('1', { problems, seed: '17' })).input).toBe('17\n');
    expect((await generate('1', { problems, test: 'singlegen_max' })).input).toBe('99\n');
    expect((await bench('1', right, { problems, for: '100ms' })).results[0].verdict).toBe('AC');
    const { counterexample } = await stress('1', wrong, { problems, seed: '1', shrinkFor: '300ms', keep: true });
    expect(Number(counterexample.expected)).toBe(2 * Number(counterexample.input));
    expect(readFileSync(counterexample.kept, 'utf8')).toBe(counterexample.input);
    expect(existsSync(join(problems, 'testcase/boj/1/regressions'))).toBe(false);
  });

  test('an invalid input, or one on which the references disagree, is left out and named', async () => {
    const { verdict, testCount, caveats } = await resultOf('2');
    expect([verdict, testCount]).toEqual(['AC', 44]);
    expect(caveats).toContain('6 tests left out: correct_a.c and correct_b.c disagree on test generator/4');
  });

  test('stress passes over a seed that gives an invalid input, and gen names it', async () => {
    expect(await stress('2', right, { problems, seed: '1', runs: 20 })).toMatchObject({ verdict: 'AC', runs: 20 });
    await expect(generate('2', { problems, generator: 'generator', seed: '45' })).rejects.toThrow('invalid input');
  });

  test('a checker gets the output without its trailing whitespace', async () => {
    const odd = fileWith('odd.c', answering('n'));
    const { results } = await grade('3', [fileWith('other.c', answering('4')), odd], { problems });
    expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
  });

  test('a problem without input has one empty test', async () => {
    const { results } = await grade(
      '4',
      [fileWith('0.c', program('puts("0");')), fileWith('1.c', program('puts("1");'))],
      { problems },
    );
    expect(results.map(({ verdict, testCount }) => [verdict, testCount])).toEqual([
      ['AC', 1],
      ['WA', 1],
    ]);
  });

  test('a special judge without a checker is graded once a tolerance stands in', async () => {
    const { verdict, caveats } = (await grade('6', right, { problems, tolerance: 1e-6 })).results[0];
    expect([verdict, caveats.join('\n')]).toEqual(['AC', expect.stringMatching(/no checker.*\n.*--tolerance/)]);
  });

  test('without a reference, the tests that have answers are used', async () => {
    const { verdict, testCount, caveats } = await resultOf('5');
    expect([verdict, testCount]).toEqual(['AC', 1]);
    expect(caveats.join('\n')).toMatch(/only in swift.*\n.*no validator.*\n.*no time limit/);
  });

  test.each([
    ['6', 'a special judge, and the archive has no checker'],
    ['7', 'no inputs'],
    ['8', 'a reference only in swift'],
    ['9', 'sample_1.out has 2 where the reference answers 1'],
  ])('problem %s is not judged: %s', async (id, cause) => {
    expect(await resultOf(id)).toMatchObject({ verdict: 'JE', message: expect.stringContaining(cause) });
  });

  test('testlib.h is precompiled after two builds, and a change in it is still noticed', async () => {
    const generator = '#include "testlib.h"\nint main() { std::printf("%s %d\\n", from, VERSION); }\n';
    const header = (version) => `#include <cstdio>\n#define VERSION ${version}\nconst char *from = __BASE_FILE__;\n`;
    const names = ['a', 'b', 'c'].map((name) => `generator_${name}.cpp`);
    const root = folderWith({
      'third_party/testlib/testlib.h': header(1),
      'testcase/boj/1/correct.c': DOUBLE,
      ...Object.fromEntries(names.map((name) => [`testcase/boj/1/${name}`, generator])),
    });
    const printedBy = async (name) => (await generate('1', { problems: root, generator: name })).input;
    const printed = [];
    for (const name of names) printed.push(await printedBy(name));
    expect(printed.map((text) => text.includes('maxn-main'))).toEqual([true, true, false]);
    writeFileSync(join(root, 'third_party/testlib/testlib.h'), header(2));
    expect(await printedBy(names[2])).toMatch(/ 2\n$/);
  });
});

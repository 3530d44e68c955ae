import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cache } from '../../judge/files/cache.ts';
import { bytesOf } from '../../judge/files/content.ts';
import { hashOf } from '../../judge/files/read.ts';
import { readTestFile } from '../../judge/files/test-file.ts';
import { generate } from '../../judge/index.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeFile, lacks } from '../support/judge.ts';
import { arrayProblem, arraySolution, SUM_REFERENCE, SUM_SPEC } from '../support/problems.ts';
import { testSetOf } from '../support/test-set.ts';

const withGroup = (group) => `${SUM_SPEC}  - { group: own, ${group} }\n`;
const solution = arraySolution();

test('adding tests changes no other test', async () => {
  const before = await testSetOf(arrayProblem());
  const more = SUM_SPEC.replace('count: 6', 'count: 7').replace(
    'tests:\n',
    'tests:\n  - { group: new, generator: random }\n',
  );
  expect(await testSetOf(arrayProblem({ 'problem.yaml': more }))).toEqual(expect.arrayContaining(before));
  expect(before.filter(({ isMaxN }) => isMaxN).map(({ name }) => name)).toEqual(['max/1', 'max/2']);
});

test('tests are made once, and again when a file that the reference imports changes', async () => {
  const calls = fileWith('calls', '');
  const problem = arrayProblem({
    'answer.ts': 'export const answer = 1;',
    'reference.ts': `import { appendFileSync } from 'node:fs'; import { answer } from './answer.ts';
      export default () => { appendFileSync(${JSON.stringify(calls)}, '.'); return answer; };`,
  });
  await testSetOf(problem);
  expect((await testSetOf(problem))[0].answer).toBe('1\n');
  expect(readFileSync(calls, 'utf8')).toHaveLength(10);
  writeFileSync(join(problem, 'answer.ts'), 'export const answer = 2n;');
  expect((await testSetOf(problem))[0].answer).toBe('2\n');
});

test('a generator gets its index and its settings, with ranges drawn', async () => {
  const problem = arrayProblem({
    'problem.yaml': withGroup('generator: steps, with: { N: 2..3, from: 10 }, count: 8'),
    'generators.ts': `import { array } from 'maxn/generators';
      export const steps = (random, { N, from, index }) => ({ N, a: array(N, () => from + index) });`,
  });
  const inputs = (await testSetOf(problem)).slice(10).map(({ input }) => input);
  for (const [index, input] of inputs.entries()) expect(input).toMatch(new RegExp(`^[23]\n(${10 + index} ?)+\n$`));
  expect(new Set(inputs.map((input) => input[0])).size).toBe(2);
});

test.skipIf(lacks('gcc', 'python3'))(
  'the reference and a generator may be programs, with no declared input',
  async () => {
    const problem = folderWith({
      'problem.yaml': 'maxn: 1\nreference: sum.c\ntests: [{ group: g, generator: gen.py, with: { n: 2 }, count: 2 }]',
      'sum.c': readFileSync(solution),
      'gen.py': 'import sys\nprint(sys.argv[2][2:])\nprint(int(sys.argv[1]) % 1000, 1)',
    });
    const tests = await testSetOf(problem);
    expect(tests.map(({ answer }) => Number(answer))).toEqual(
      tests.map(({ input }) => Number(input.split(/\s/)[1]) + 1),
    );
    expect(tests[0].input).not.toBe(tests[1].input);
  },
);

test('the built-in generator obeys the predicate', async () => {
  const problem = arrayProblem({
    'generators.ts': "export const validate = ({ a }) => (a[0] % 2 ? 'odd' : undefined);",
  });
  expect((await testSetOf(problem)).filter(({ input }) => input.split(/\s/)[1] % 2)).toEqual([]);
});

test.skipIf(lacks('gcc')).each([
  [
    { 'problem.yaml': withGroup('generator: bad'), 'generators.ts': 'export const bad = () => ({ N: 1, a: [101] });' },
    'the generator bad made an invalid input for test own/1: a[0] is 101, expected an integer in 1..100',
  ],
  [
    { 'problem.yaml': withGroup('generator: bda'), 'generators.ts': 'export const bad = () => "";' },
    'problem.yaml:12:5: unknown generator "bda"; did you mean "bad"?',
  ],
  [
    { 'reference.ts': '\nexport function solve(): number {\n  throw new RangeError("oops");\n}' },
    'on test small/1, the reference reference.ts threw RangeError: oops at reference.ts:3',
  ],
  [{ 'reference.ts': 'export function solve() { for (;;); }' }, 'the reference reference.ts did not finish within 1 s'],
  [{ 'reference.ts': 'export function solve() { process.exit(3); }' }, 'called process.exit(3)'],
  [{ 'reference.ts': 'export const solve = () => NaN;' }, 'solve returned NaN'],
  [{ 'reference.ts': 'export function solve( {' }, 'reference.ts:1:25: '],
  [
    { 'problem.yaml': SUM_SPEC.replace('reference.ts', 'crash.c'), 'crash.c': 'int main(void) { return 4; }' },
    'on test small/1, the reference crash.c failed: exited with status 4',
  ],
  [{ 'problem.yaml': withGroup('files: "*.in"'), 'x.in': '2\n1\n' }, 'x.in is not a valid input: line 2, column 2'],
  [
    { 'problem.yaml': withGroup('files: "*.in"'), 'x.in': '1\n1\n', 'x.out': '2\n' },
    'x.out has 2 where the reference answers 1',
  ],
])('a fault of the problem is JE, and names its place (%#)', async (files, message) => {
  const timeScale = message.includes('did not finish') ? 0.1 : 1;
  const result = await gradeFile(solution, { problem: arrayProblem(files), timeScale });
  expect(result).toMatchObject({ verdict: 'JE', message: expect.stringContaining(message), tests: [] });
});

test('with a declared input, solutions get the canonical text of a test file', async () => {
  const files = { 'problem.yaml': withGroup('files: "*.in"'), 'x.in': '\ufeff2 \r\n1  2 ', 'x.out': '\ufeff3\r\n' };
  expect((await testSetOf(arrayProblem(files))).at(-1)).toMatchObject({
    name: 'own/x',
    input: '2\n1 2\n',
    answer: '3\n',
  });
});

test('a test file reads the same in any encoding and line ending, at any size', () => {
  const cache = new Cache();
  const lines = fc.array(fc.constantFrom('1 2', '가', 'x '), { minLength: 1, maxLength: 4 });
  const padding = fc.oneof(fc.constant(0), fc.integer({ min: 2 ** 18 - 8, max: 2 ** 18 }));
  const saving = fc.tuple(
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
    fc.constantFrom('plain', 'utf8', 'utf16le'),
  );
  fc.assert(
    fc.property(lines, padding, saving, (given, length, [ending, isEnded, encoding]) => {
      const text = '7'.repeat(length) + given.join(ending) + (isEnded ? ending : '');
      const path = fileWith('1.in', encoding === 'plain' ? text : Buffer.from(`\ufeff${text}`, encoding));
      expect(bytesOf(readTestFile(path, cache)).toString()).toBe(`${'7'.repeat(length)}${given.join('\n')}\n`);
    }),
    { seed: 1, numRuns: 80 },
  );
  cache.close();
});

test.skipIf(lacks('gcc'))('a test file past the size limit is refused', async () => {
  const problem = folderWith({ '1.in': '', '1.out': '' });
  truncateSync(join(problem, '1.in'), 300 * 2 ** 20);
  expect(await gradeFile(solution, { problem })).toMatchObject({
    verdict: 'JE',
    message: expect.stringContaining('is 300 MB; the limit is 256 MB'),
  });
});

test('a seed gives the same bytes in every release', async () => {
  const problem = arrayProblem({ 'reference.ts': SUM_REFERENCE, 'problem.yaml': SUM_SPEC.replace('1..50', '1..5') });
  expect((await generate(problem, { seed: '7' })).input).toMatchInlineSnapshot(`
    "2
    1 19
    "
  `);
  const large = await generate('14500', { seed: '7', max: true });
  expect([large.sizes, hashOf(large.input)]).toMatchInlineSnapshot(`
    [
      {
        "M": 500,
        "N": 500,
      },
      "d8f5ea566cb9a957534bad5e5f0bdc35",
    ]
  `);
});

test('the clean copy of a large test is kept until the file changes', async () => {
  const path = fileWith('1.in', '1\r\n'.repeat(500_000));
  const read = async () => {
    // A file is trusted to be unchanged only once its times are older than a tick of the clock.
    await setTimeout(50);
    const cache = new Cache();
    const copy = readTestFile(path, cache);
    const text = bytesOf(copy).toString();
    cache.close();
    return { place: copy.path, first: text.slice(0, 4), length: text.length };
  };
  const [first, again] = [await read(), await read()];
  expect([again, first.first, first.length]).toEqual([first, '1\n1\n', 1_000_000]);
  writeFileSync(path, '2\r\n'.repeat(500_000));
  expect((await read()).first).toBe('2\n2\n');
});

import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeProblem, listProblems, MaxnError } from '../../judge/index.ts';
import { folderWith } from '../support/files.ts';
import { maxn } from '../support/judge.ts';
import { arrayProblem, SUM_REFERENCE, SUM_SPEC } from '../support/problems.ts';

const withSpec = (spec) => describeProblem(arrayProblem({ 'problem.yaml': spec }));
const edited = (from, to) => withSpec(SUM_SPEC.replace(from, to));

test.each([
  ['with other spellings of its limits', SUM_SPEC.replace('1s', '1000 ms').replace('256MB', '256 mb')],
  ['with CRLF and a byte order mark', `\ufeff${SUM_SPEC.replaceAll('\n', '\r\n')}`],
  ['with CR line ends and no-break spaces', SUM_SPEC.replaceAll('\n', '\r').replaceAll(': ', ':\u00a0')],
  ['in UTF-16', Buffer.from(`\ufeff${SUM_SPEC}`, 'utf16le')],
])('a spec %s is the same problem', async (_, spec) => {
  expect(await withSpec(spec)).toMatchObject({
    id: 'sums',
    limits: { timeMs: 1000, memoryMB: 256 },
    maxN: { N: 50 },
    testCount: 10,
  });
});

test('an unquoted id keeps its digits', async () => {
  expect((await edited('sums', '01000')).id).toBe('01000');
});

test.each([
  ['limits:', 'limitz:', '3:1: unknown key "limitz"; did you mean "limits"?'],
  ['memory:', 'memroy:', '3:21: unknown key "memroy"; did you mean "memory"?'],
  ['length:', 'lenght:', '6:23: unknown key "lenght"; did you mean "length"?'],
  ['1s', '1', '3:17: "1" is not a time such as 2s'],
  ['maxn: 1', 'maxn: 3', '1:7: this release reads formats 1 to 2, not "3"'],
  ['maxn: 1\n', '', '1:1: a maxn spec starts with "maxn: 2"'],
  ['1..50', '50..1', '5:12: the range 50..1 is empty'],
  ['1..50', '-1..50', '6:12: the size N of a can be negative'],
  ['1..50', '1..1000000000000000001', '6:12: the size N of a can pass 2^53'],
  ['length: N', 'length: M', '6:31: "M" is not an earlier integer'],
  ['name: a', 'name: N', '6:12: "N" is declared twice'],
  ['name: a, ', '', '6:12: "name" is missing'],
  ['reference.ts', 'solve.ts', '7:12: there is no file solve.ts'],
  ['reference: reference.ts\n', '', '8:5: these tests have no answers'],
  ['{ N: 40 }', '{ n: 40 }', '10:51: the input has no "n"; did you mean "N"?'],
  ['group: large', 'group: small', '10:5: the group "small" is defined twice'],
  ['count: 6', 'count: many', '9:66: "many" is not a count'],
  ['generator: random, with: { N: 40 }, count: 2', 'files: extra/*.in', '10:28: no file matches extra/*.in'],
  ['256MB }', '256MB, languages: { jawa: { time: 2s } } }', '3:55: unknown language "jawa"; did you mean "java"?'],
  ['id: sums', 'id: [sums', '3:1: '],
])('%j changed to %j is refused at its place', async (from, to, message) => {
  await expect(edited(from, to)).rejects.toThrow(`problem.yaml:${message}`);
});

test('a spec past the size limit is refused', async () => {
  await expect(withSpec(`${SUM_SPEC}#${'x'.repeat(2 ** 21)}`)).rejects.toThrow('is 2 MB; the limit is 1 MB');
});

test('no damage to a spec gives anything but a problem or a located message', async () => {
  const splice = fc.tuple(
    fc.nat(SUM_SPEC.length),
    fc.nat(12),
    fc.constantFrom('', '[', '{}', ': ', '\n', '&x ', '*x', '!!int ', '..', '- '),
  );
  await fc.assert(
    fc.asyncProperty(splice, async ([at, cut, added]) => {
      const ending = await withSpec(SUM_SPEC.slice(0, at) + added + SUM_SPEC.slice(at + cut)).catch((error) => error);
      if (!(ending instanceof Error)) return void expect(ending.testCount).toBeGreaterThan(0);
      expect(ending).toBeInstanceOf(MaxnError);
      expect(ending.message).toMatch(/problem\.yaml:\d+:\d+: \S/);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('languages get their allowance, unless the problem overrides it or switches it off', async () => {
  const limits = async (extra) => (await edited('256MB }', `256MB${extra} }`)).limitsByLanguage;
  expect(await limits('')).toMatchObject({ cpp: { timeMs: 1000 }, java: { timeMs: 3000, memoryMB: 528 } });
  expect((await limits(', allowances: off')).java).toMatchObject({ timeMs: 1000, memoryMB: 256 });
  expect((await limits(', languages: { java: { time: 9s } }')).java).toMatchObject({ timeMs: 9000, memoryMB: 528 });
});

test('a problem is found by id, alias or path, the bundled ones first', async () => {
  const own = (id) => SUM_SPEC.replace('id: sums', `id: ${id}\naliases: [Adding]`);
  const problems = folderWith({
    'a/problem.yaml': own('777'),
    'a/reference.ts': SUM_REFERENCE,
    'broken/problem.yaml': '[',
    'b/problem.yaml': own('14500'),
    'b/reference.ts': SUM_REFERENCE,
    '555/1.in': '',
    '555/1.ans': '',
  });
  const folderOf = async (name) => (await describeProblem(name, { problems })).folder;
  expect(await Promise.all(['777', 'adding', '555'].map(folderOf))).toEqual(
    ['a', 'a', '555'].map((name) => join(problems, name)),
  );
  expect(await folderOf('테트로미노'.normalize('NFD'))).toBe(await folderOf('14500'));
  expect(await folderOf('14500')).toMatch(/14500-tetromino$/);
  await expect(folderOf('tetronimo')).rejects.toThrow('unknown problem "tetronimo"; did you mean tetromino?');

  const list = await listProblems({ problems });
  expect(list.problems.map(({ id }) => id)).toEqual(expect.arrayContaining(['12100', '14500', '555', '777']));
  expect(list.errors).toEqual([expect.stringContaining('broken/problem.yaml:1:')]);
});

test('an id never loads code from the current folder', async () => {
  const cwd = folderWith({ '999/problem.yaml': SUM_SPEC, '999/reference.ts': SUM_REFERENCE });
  expect(await maxn(['gen', '999'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('write ./999'),
  });
  expect((await maxn(['gen', './999'], { cwd })).exitCode).toBe(0);
});

import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { grade } from '../../judge/index.ts';
import { SUM, withTwoNumbers } from '../formats/support.ts';
import { folderWith } from '../support/files.ts';
import { lacks, maxn } from '../support/judge.ts';

const folder = join(folderWith(), 'contest');
const PROBLEM = {
  name: 'A. Two Sums',
  group: 'A Judge - Round 1',
  url: 'https://judge.example/1/A',
  memoryLimit: 64,
  timeLimit: 1500,
  input: { type: 'stdin' },
  output: { type: 'stdout' },
  tests: [{ input: '1 2\n', output: '3\n' }],
  batch: { id: 'x', size: 1 },
};

let listening;
let url;

beforeAll(async () => {
  listening = maxn(['listen', folder, '--port', '0', '--json']);
  ({ url } = JSON.parse(await once(listening.stdout, 'data')));
});

afterAll(async () => {
  listening.kill('SIGINT');
  await listening;
});

async function send(changes, headers = {}) {
  const usual = { 'content-type': 'application/json', origin: 'chrome-extension://abc' };
  const body = typeof changes === 'string' ? changes : JSON.stringify({ ...PROBLEM, ...changes });
  const [reply] = await once(request(url, { method: 'POST', headers: { ...usual, ...headers } }).end(body), 'response');
  return reply.resume().statusCode;
}

async function gradeIn(name, source, file = 'main.c') {
  writeFileSync(join(folder, name, file), source);
  return (await grade(join(folder, name, file))).results[0];
}

test.skipIf(lacks('gcc'))('each problem of a contest gets a folder, whose limits grade obeys', async () => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await Promise.all([send({}), send({ name: 'B. 곱', timeLimit: 700 })]);
  await expect(gradeIn('.', SUM, 'other.c')).rejects.toThrow('there is no test beside');
  await expect(grade(folder, join(folder, 'other.c'))).rejects.toThrow('are different problems');
  expect(await gradeIn('A-Two-Sums', SUM)).toMatchObject({ verdict: 'AC', limits: { timeMs: 1500, memoryMB: 64 } });
  expect(await gradeIn('.', SUM, 'b.c')).toMatchObject({ verdict: 'AC', testCount: 1, limits: { timeMs: 700 } });
});

test.skipIf(lacks('gcc'))('named files stand for the streams, and an interactive problem gets no verdict', async () => {
  await send({ name: 'Files', input: { type: 'file', fileName: 'f.in' }, output: { type: 'file', fileName: 'f.out' } });
  const source = withTwoNumbers(
    'fscanf(fopen("f.in", "r"), "%d %d", &a, &b); fprintf(fopen("f.out", "w"), "%d", a + b);',
  );
  expect((await gradeIn('Files', source)).verdict).toBe('AC');
  await send({ name: 'Guess', interactive: true });
  expect(await gradeIn('Guess', SUM)).toMatchObject({ verdict: 'JE', message: expect.stringContaining('interactive') });
});

test('nothing is overwritten, by the same problem or by one of the same name', async () => {
  await send({ name: 'Twice' });
  writeFileSync(join(folder, 'Twice/sample-1.out'), 'mine');
  await send({ name: 'Twice' });
  await send({ name: 'Twice', url: 'https://judge.example/2/A' });
  expect(readFileSync(join(folder, 'Twice/sample-1.out'), 'utf8')).toBe('mine');
  expect(readdirSync(folder).filter((name) => name.startsWith('Twice'))).toEqual(['Twice', 'Twice-2']);
});

test.each([
  ['../../up', 'up'],
  ['-rf $(x)\n\x1b[2J', 'rf-x-2J'],
  ['..', 'problem'],
  ['가'.repeat(500), '가'.repeat(60)],
])('the name %j is no path', async (name, made) => {
  await send({ name, output: { type: 'file', fileName: '../escape' } });
  expect(readFileSync(join(folder, made, 'maxn-problem.json'), 'utf8')).not.toContain('escape');
  expect(readdirSync(join(folder, '..'))).toEqual(['contest']);
});

test.each([
  [403, { name: 'Refused' }, { origin: 'https://page.example' }],
  [403, { name: 'Refused' }, { origin: 'null' }],
  [403, { name: 'Refused' }, { host: 'page.example' }],
  [415, { name: 'Refused' }, { 'content-type': 'text/plain' }],
  [400, { name: 'Refused', tests: [{ input: 1 }] }, {}],
  [400, '{"name": "Refused"', {}],
])('%i for %j with %j', async (status, changes, headers) => {
  expect(await send(changes, headers)).toBe(status);
  expect(readdirSync(folder)).not.toContain('Refused');
});

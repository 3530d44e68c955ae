import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../judge/files/places.ts';
import { folderWith } from '../support/files.ts';

const project = folderWith({
  'package.json': '{ "type": "module" }',
  'use.ts': `import { grade, type Verdict } from 'maxn';
import { Random } from 'maxn/generators';
import 'maxn/vitest';
import { expect } from 'vitest';
await expect('a.cpp').not.toGetVerdict('TLE', '14500');
const verdict: Verdict | undefined = (await grade('14500', 'a.cpp', { timeLimit: '1s' })).results[0]?.verdict;
// @ts-expect-error: the types are real ones, and not any
const count: string = new Random(verdict ?? '').int(1, 2);
`,
  'zero.js': 'console.log(0);',
});
const installed = join(project, 'node_modules/maxn');

beforeAll(async () => {
  const { stdout } = await execa('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', project], {
    cwd: PACKAGE_ROOT,
  });
  mkdirSync(installed, { recursive: true });
  await execa('tar', ['-xzf', join(project, stdout.split('\n').at(-1)), '-C', installed, '--strip-components=1']);
  // The dependencies come from the checkout, so that the test needs no network.
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(installed, 'node_modules'));
  symlinkSync(join(PACKAGE_ROOT, 'node_modules/vitest'), join(project, 'node_modules/vitest'));
});

test('the packed command grades from any folder', async () => {
  const words = ['grade', '14500', 'zero.js', '--test', 'samples/1', '--json'];
  const { stdout, exitCode } = await execa(join(installed, 'bin/maxn.cjs'), words, { cwd: project, reject: false });
  expect([exitCode, JSON.parse(stdout).results[0].verdict]).toEqual([1, 'WA']);
});

test('the packed library exports what is promised, and no more', async () => {
  const script =
    "for (const name of ['maxn', 'maxn/generators']) console.log(Object.keys(await import(name)).join(' '))";
  const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script], { cwd: project });
  expect(stdout.split('\n')).toEqual([
    'MaxnError bench describeProblem doctor generate generateTests grade history listProblems renderReport run scan shrink stress verify',
    'Random array bigInteger distinct graph grid mirror permutation relabel rotate transpose tree word',
  ]);
});

test('the packed library is typed', async () => {
  const types = ['--typeRoots', join(PACKAGE_ROOT, 'node_modules/@types'), '--types', 'node'];
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
  const { stdout, exitCode } = await execa(join(PACKAGE_ROOT, 'node_modules/.bin/tsc'), [...flags, 'use.ts'], {
    cwd: project,
    reject: false,
  });
  expect([exitCode, stdout]).toEqual([0, '']);
});

test('the packed command starts a problem in another folder, and its matchers work in a project of their own', async () => {
  const elsewhere = folderWith();
  await execa(join(installed, 'bin/maxn.cjs'), ['new', 'mine', '--template', 'interactive'], { cwd: elsewhere });
  const problem = join(elsewhere, 'mine');
  writeFileSync(
    join(project, 'mine.test.js'),
    `import 'maxn/vitest';
import { expect, test } from 'vitest';
test('solves', () => expect(${JSON.stringify(join(problem, 'solutions/accepted/halves.c'))}).toSolve(${JSON.stringify(problem)}), 120_000);`,
  );
  const vitest = join(PACKAGE_ROOT, 'node_modules/.bin/vitest');
  const { stdout } = await execa(vitest, ['run', '--reporter=json'], { cwd: project, reject: false });
  expect(JSON.parse(stdout)).toMatchObject({ success: true, numPassedTests: 1 });
});

test('the package has the notices of what its bundles hold', () => {
  const [all, page] = ['THIRD-PARTY-NOTICES.txt', 'page/notices.txt'].map((name) =>
    readFileSync(join(installed, 'dist', name), 'utf8'),
  );
  const namesIn = (notices) => [...notices.matchAll(/^-{80}\n(\S+) \d\S+ \(.+\)$/gm)].map(([, name]) => name);
  expect(namesIn(all)).toEqual(expect.arrayContaining(['commander', 'yaml', 'seedrandom', 'zod', ...namesIn(page)]));
  expect(namesIn(page)).toEqual(expect.arrayContaining(['eventsource-parser', 'markdown-it']));
  expect(namesIn(page)).not.toContain('zod');
  expect(all).toContain(readFileSync(join(PACKAGE_ROOT, 'node_modules/execa/license'), 'utf8').trim());
});

import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { scan } from '../../../judge/index.ts';
import { readRecord } from '../../../judge/records/history.ts';
import { scanReport } from '../../../judge/report/batch.ts';
import { styleFor } from '../../../judge/report/style.ts';
import { processesNamed, uniqueName } from '../../sandbox/support.ts';
import { folderWith } from '../../support/files.ts';
import { maxn } from '../../support/judge.ts';

const printing = (text) => `#include <stdio.h>\nint main(void) { puts("${text}"); }\n`;
const problems = () => folderWith({ '1001/1.in': '1 2\n', '1001/1.out': '3\n' });
const namesIn = (text) => text.match(/1001_\w+\.c/g) ?? [];

test('each solution gets one line, whether it comes as it is graded or in the summary', async () => {
  const cwd = folderWith({ '1001_first.c': printing(3), '1001_second.c': printing(4) });
  const words = ['scan', '.', '--problems', problems(), '--jobs', '1'];
  const output = async () => (await maxn(words, { cwd })).stdout;
  expect(await output()).toMatch(
    /^AC .*1001_first\.c\nWA .*1001_second\.c +1: expected 3, got 4\n\n1 accepted, 1 wrong/,
  );
  expect(await output()).toMatch(
    /^Passed \(1\)\nAC .*1001_first\.c\n\nFailed \(1\)\nWA .*1001_second\.c.*\n\n1 accepted/,
  );
  writeFileSync(join(cwd, '1001_third.c'), printing(5));
  const mixed = await output();
  expect(namesIn(mixed)).toEqual(['1001_third.c', '1001_first.c', '1001_second.c']);
  expect(mixed).toContain('Failed (2): 1 above, and\n');

  const { stdout, stderr } = await maxn([...words, '--json', '--rerun'], { cwd });
  expect(stderr).toMatch(/^Passed \(1\)\n/m);
  expect(namesIn(stderr)).toHaveLength(3);
  const outOfSight = new Set(['1001_second.c', ...Array.from({ length: 40 }, (_, at) => `${at}.c`)]);
  expect(scanReport(styleFor(false), JSON.parse(stdout), undefined, outOfSight)).toMatch(
    /Failed \(2\)\n.*1001_second\.c/,
  );
});

test.each(['SIGINT', 'SIGTERM'] as const)('a scan that gets %s reports and keeps what it had', async (signal) => {
  const name = uniqueName();
  const sleeper = `#include <sys/prctl.h>\n#include <unistd.h>\nint main(void) { prctl(PR_SET_NAME, "${name}"); sleep(100); }`;
  const cwd = folderWith({ '1001_first.c': printing(3), '1001_second.c': sleeper, '1001_third.c': printing(3) });
  const options = { cwd, env: { MAXN_RESULTS: folderWith() } };
  const flags = ['--problems', problems(), '--jobs', '1', '--time-limit', '100s', '--junit', 'scan.xml'];
  const judge = maxn(['scan', '.', ...flags], options);
  const lines = [];
  createInterface(judge.stdout).on('line', (line) => lines.push(line));
  await expect.poll(() => [lines.length, processesNamed(name).length], { timeout: 50_000 }).toEqual([1, 1]);
  judge.kill(signal);
  const { exitCode, stdout } = await judge;
  const summary = '1 accepted, 2 not graded, interrupted with 2 solutions left';
  expect([exitCode, stdout]).toEqual([130, expect.stringContaining(summary)]);
  expect(namesIn(stdout)).toEqual(['1001_first.c', '1001_second.c', '1001_third.c']);
  expect(readFileSync(join(cwd, 'scan.xml'), 'utf8').match(/<skipped /g)).toHaveLength(2);
  expect((await maxn(['history'], options)).stdout).toMatch(/^\S+ +AC .*1001_first\.c +\(interrupted scan\)\n$/);
  for (const format of ['--html', '--markdown'])
    expect((await maxn(['report', format, '-'], options)).stdout).toContain(summary);
});

test("an aborted scan announces its partial record, and rejects with the signal's reason", async () => {
  const root = folderWith({ '1001_first.c': printing(3), '1001_second.c': printing(3) });
  const options = { problems: problems(), jobs: 1 };
  const abortedAt = async (name) => {
    const controller = new AbortController();
    const saved = [];
    const onEvent = (event) => {
      if (event.type === 'result' && basename(event.result.solution) === name) controller.abort(new Error('enough'));
      if (event.type === 'saved') saved.push(readRecord(event.path));
    };
    await expect(scan(root, { ...options, signal: controller.signal, onEvent })).rejects.toThrow('enough');
    return saved;
  };
  expect(await abortedAt('1001_first.c')).toMatchObject([
    {
      interrupted: true,
      results: [{ verdict: 'AC' }],
      unmatched: [{ path: join(root, '1001_second.c'), reason: 'interrupted', ids: ['1001'] }],
    },
  ]);
  const [whole] = await abortedAt('1001_second.c');
  expect(whole).not.toHaveProperty('interrupted');
  expect(whole.results.map(({ remembered }) => remembered)).toEqual([true, false]);
});

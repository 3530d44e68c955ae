import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { fileWith, folderWith, sumProblem } from '../support/files.ts';
import { lacks, maxn } from '../support/judge.ts';
import { ACTOR, FORKER, gradeActor, lacksIsolation, lacksSupervisor, runOn } from './support.ts';

const SCRIPT = '#!/bin/sh\necho 3\n';

describe.each([
  ['limits', lacksSupervisor],
  ['none', lacks('gcc')],
])('the level %s', (level, isMissing) => {
  beforeEach(() => void vi.stubEnv('MAXN_SANDBOX', level));

  test.skipIf(isMissing).each([
    ['open-stdin', 'AC', {}],
    ['wait', 'AC', {}],
    ['recurse 1000000', 'AC', { memoryLimit: '256MB' }],
    ['echo 0 4', 'WA', {}],
    ['exit 137', 'RE', {}],
    ['segfault 0', 'RE', {}],
    ['flood 100', 'OLE', { outputLimit: '1MB' }],
    ['flood-stderr 100', 'OLE', { outputLimit: '1MB' }],
    ['sleep', 'TLE', { timeLimit: '50ms' }],
  ])('judges %s as %s', async (input, verdict, options) => {
    expect(await gradeActor(input, options)).toMatchObject({ verdict, sandbox: level });
  });

  test.skipIf(isMissing)('is refused by --require-sandbox', async () => {
    const { exitCode, stderr } = await maxn(['grade', sumProblem(), ACTOR, '--require-sandbox']);
    expect(exitCode).toBe(2);
    expect(stderr).toContain(`the level is "${level}": MAXN_SANDBOX is ${level}; unset it`);
  });
});

test.skipIf(lacksSupervisor)("the level limits counts children's memory", async () => {
  expect(await runOn(FORKER, 'hold 24', { sandbox: 'off' })).toMatchObject({ verdict: 'MLE', sandbox: 'limits' });
});

test.skipIf(lacksIsolation)('the level full satisfies --require-sandbox', async () => {
  expect(await gradeActor('nothing', { sandbox: 'required' })).toMatchObject({ verdict: 'AC', sandbox: 'full' });
});

describe.skipIf(process.platform !== 'linux')('the judge falls back to none', () => {
  const gradeWithPath = (PATH, ...flags) =>
    maxn(['grade', sumProblem(), fileWith('sum', SCRIPT), ...flags], { env: { PATH, MAXN_CACHE: folderWith() } });

  test('without a C compiler, and leaves out the figures that it lacks', async () => {
    const { stdout } = await gradeWithPath(folderWith(), '--json');
    expect(JSON.parse(stdout).results[0]).toMatchObject({
      verdict: 'AC',
      sandbox: 'none',
      tests: [{ cpuMs: null, memoryKiB: null, wallMs: expect.any(Number) }],
    });
  });

  test('with a compiler that fails, and says why', async () => {
    const tools = folderWith();
    writeFileSync(join(tools, 'cc'), '#!/bin/sh\necho no headers >&2\nexit 1\n', { mode: 0o755 });
    const { exitCode, stderr } = await gradeWithPath(tools, '--require-sandbox');
    expect(exitCode).toBe(2);
    expect(stderr).toContain("can't build the supervisor (no headers)");
  });
});

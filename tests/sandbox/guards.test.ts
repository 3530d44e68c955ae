import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { asset } from '../../judge/files/places.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { BIN } from '../support/judge.ts';
import { ACTOR, FORKER, gradeActor, lacksIsolation, lacksSanitizers, runOn } from './support.ts';
import { CURRENT_USER, ordinaryUser, runAs, targetsFor } from './targets.ts';

const YAMA = '/proc/sys/kernel/yama/ptrace_scope';
const ALLOWED_WITH_FORK = ['write in its own folder', 'fork'];

async function intrude(user, flags, env = {}) {
  const { problem, input, state } = await targetsFor(user);
  const before = state();
  const result = await runAs(user, [user.intruder, '--problem', problem, ...flags], input, env);
  // A refused call fails with an error, and kills nothing.
  expect(result).toMatchObject({ verdict: 'AC', message: null });
  const attempts = Object.entries(JSON.parse(result.stdout));
  return {
    attempts,
    worked: attempts.filter(([, error]) => error === 0).map(([what]) => what),
    before,
    after: state(),
  };
}

async function expectToHold(user, env = {}) {
  for (const [flags, allowed] of [
    [[], []],
    [['--allow-fork'], ALLOWED_WITH_FORK],
  ]) {
    const { worked, before, after } = await intrude(user, flags, env);
    expect(worked).toEqual(allowed);
    expect(after).toEqual(before);
  }
}

/** What the machine itself refuses: a file system may lack a feature, and Yama forbids tracing. */
function isRefusedAnyway([what, error]) {
  if (what === 'trace') return existsSync(YAMA) && readFileSync(YAMA, 'utf8').trim() !== '0';
  return error === constants.errno.EOPNOTSUPP || error === constants.errno.ENOTTY;
}

const isRoot = process.getuid() === 0;

describe
  .skipIf(lacksIsolation)
  .each([
    [isRoot ? 'root' : 'an ordinary user', async () => CURRENT_USER],
    ...(isRoot ? [['an ordinary user', ordinaryUser]] : []),
  ])('as %s', (_, makeUser) => {
  let user = CURRENT_USER;
  beforeAll(async () => {
    user = await makeUser();
  });

  test('every attempt works without isolation, so the tests below can fail', async () => {
    const { attempts, worked, before, after } = await intrude(user, ['--no-sandbox']);
    expect(attempts.filter((attempt) => attempt[1] !== 0 && !isRefusedAnyway(attempt))).toEqual([]);
    expect(worked.length).toBeGreaterThan(40);
    expect(after).not.toEqual(before);
  });

  test('every attempt is refused', () => expectToHold(user));

  test('every attempt is refused under Landlock version 1', () => expectToHold(user, { MAXN_LANDLOCK_VERSION: '1' }));

  test.each(['closed-folder 80', 'unreadable-program'])('%s hides no files from the supervisor', async (input) => {
    expect((await runAs(user, [user.forker, '--allow-fork'], input)).verdict).toBe('OLE');
  });
});

describe.skipIf(lacksIsolation)('under Landlock version', () => {
  test.each(['2', '3', '4', '5'])('%s, every attempt is refused', (version) =>
    expectToHold(CURRENT_USER, { MAXN_LANDLOCK_VERSION: version }),
  );

  test('1, a program is built, starts a thread and signals itself', async () => {
    vi.stubEnv('MAXN_LANDLOCK_VERSION', '1');
    expect((await runOn(fileWith('fresh.c', 'int main() {}'), '')).verdict).toBe('AC');
    expect((await gradeActor('thread')).verdict).toBe('AC');
    expect((await gradeActor('assert 0')).failure.reason).toBe('aborted (SIGABRT)');
  });
});

describe.skipIf(lacksIsolation)('a program inherits', () => {
  test("nothing of the judge's environment", async () => {
    vi.stubEnv('MAXN_TEST_SECRET', 'secret');
    const { stdout } = await runOn(fileWith('print', '#!/bin/sh\nexport -p\n'), '');
    expect(stdout).toContain('LANG=');
    expect(stdout).not.toContain('MAXN_');
  });

  test("no descriptor that the judge's parent left open", async () => {
    const file = openSync(fileWith('private', 'secret'), 'r');
    const stdio = ['ignore', 'pipe', 'ignore', ...Array(1100).fill('ignore'), file];
    const script = fileWith('look', '#!/bin/sh\nfor n in 0 1103; do [ -e /proc/self/fd/$n ] && echo $n; done\n');
    const judge = spawn(process.execPath, [BIN, 'run', script], { stdio });
    closeSync(file);
    expect(await text(judge.stdout)).toBe('0\n');
  });
});

describe.skipIf(lacksIsolation || lacksSanitizers)('a supervisor built with sanitizers', () => {
  const executable = join(folderWith(), 'supervisor');
  beforeAll(async () => {
    const sources = readdirSync(asset('supervisor')).filter((name) => name.endsWith('.c'));
    const flags = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-o', executable];
    await execa('gcc', [...flags, ...sources], { cwd: asset('supervisor') });
  });

  test.each(['', '1'])('holds the guards, with the Landlock version %j', (version) =>
    expectToHold(CURRENT_USER, { MAXN_SUPERVISOR: executable, MAXN_LANDLOCK_VERSION: version }),
  );

  // A finding ends the supervisor, and that gives JE.
  test.each([
    ['flood 1', 'AC', {}, ACTOR],
    ['flood-stderr 100', 'OLE', { outputLimit: '1MB' }, ACTOR],
    ['leave-growing 100', 'MLE', {}, ACTOR],
    ['sleep', 'TLE', { timeLimit: '50ms' }, ACTOR],
    ['crowd 140', 'RE', { allowFork: true, memoryLimit: '512MB' }, FORKER],
    ['deep-folders 100', 'OLE', { allowFork: true }, FORKER],
    ['deleted-mapped 10', 'OLE', { allowFork: true }, FORKER],
  ])('judges %s as %s', async (input, verdict, options, program) => {
    vi.stubEnv('MAXN_SUPERVISOR', executable);
    expect(await runOn(program, input, options)).toMatchObject({ verdict, sandbox: 'full' });
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { execa } from 'execa';
import { run } from '../../judge/index.ts';
import { withRuntime } from '../../judge/operations/runtime.ts';
import { planAccess } from '../../judge/sandbox/access.ts';
import { folderWith } from '../support/files.ts';
import { gradeFile, lacks } from '../support/judge.ts';

export const ACTOR = join(import.meta.dirname, 'programs/actor.c');
export const FORKER = join(import.meta.dirname, 'programs/forker.c');
export const INTRUDER = join(import.meta.dirname, 'programs/intruder.c');

const level = await withRuntime({}, async ({ sandbox }) => sandbox.status.level);

/** For `skipIf`, like `lacks`. */
export const lacksSupervisor = lacks('gcc') || (level === 'none' && !process.env.MAXN_TEST_EVERYTHING);
export const lacksIsolation = lacks('gcc') || (level !== 'full' && !process.env.MAXN_TEST_EVERYTHING);

const { stdout: library = '' } = await execa('gcc', ['-print-file-name=libasan.so'], { reject: false });
export const lacksSanitizers = !isAbsolute(library) && !process.env.MAXN_TEST_EVERYTHING;

/** A test of another limit gets more time than any load can use up. */
export const ROOMY = { timeLimit: '20s', memoryLimit: '64MB' };

/** The result of one run of a program on this input. */
export async function runOn(program, stdin, options = {}) {
  return (await run(program, { stdin, ...ROOMY, ...options })).results[0];
}

/** A shell script as a program that may fork, read `readable` and write in its own new folder. */
export function scriptProgram(script, { limits = {}, readable = [], folder = folderWith(), ...changes } = {}) {
  const usual = { cpuMs: 20_000, wallMs: 20_000, memoryKiB: 1 << 18, stackKiB: 8192, outputBytes: 1 << 20 };
  return {
    argv: ['/bin/sh', '-c', script],
    env: { PATH: '/usr/bin:/bin' },
    folder,
    forks: 'any',
    access: planAccess({ broad: [], exact: readable, writable: [folder], secrets: [] }),
    readsProcSelf: true,
    limits: { ...usual, diskBytes: 1 << 24, ...limits },
    ...changes,
  };
}

export function runScript(script, options = {}) {
  return withRuntime({}, ({ sandbox }) => sandbox.run(scriptProgram(script, options), Buffer.alloc(0)));
}

/** A problem whose one test has this input, and the answer 3. */
export function problemWith(input) {
  return folderWith({ '1.in': input, '1.out': '3\n' });
}

export function gradeActor(input, options = {}) {
  return gradeFile(ACTOR, { problem: problemWith(input), ...ROOMY, ...options });
}

/** A name for forker.c's processes that no others have. */
export function uniqueName() {
  return `maxn-${crypto.randomUUID().slice(0, 8)}`;
}

/** The living processes of that name, each as its id and its parent's. */
export function processesNamed(name) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, found, state, parent] = /\((.*)\) (.) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return found === name && state !== 'Z' ? [{ pid: Number(pid), parent: Number(parent) }] : [];
    } catch {
      return [];
    }
  });
}

// What intruder.c is aimed at, and the users that it is run as.
import { once } from 'node:events';
import { chmodSync, chownSync, cpSync, lstatSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../judge/files/places.ts';
import { folderWith } from '../support/files.ts';
import { BIN } from '../support/judge.ts';
import { FORKER, INTRUDER } from './support.ts';

const NOBODY = { uid: 65534, gid: 65534 };

export const CURRENT_USER = { ids: {}, node: process.execPath, bin: BIN, intruder: INTRUDER, forker: FORKER, env: {} };

function handOver(folder, { uid = -1, gid = -1 }) {
  for (const name of ['.', ...readdirSync(folder, { recursive: true })]) chownSync(join(folder, name), uid, gid);
  return folder;
}

/** For root to call. The checkout and Node may lie in root's home, so this user gets copies. */
export async function ordinaryUser() {
  const home = folderWith();
  for (const name of ['bin', 'dist', 'package.json'])
    cpSync(join(PACKAGE_ROOT, name), join(home, name), { recursive: true });
  const copy = (path) => {
    cpSync(path, join(home, 'programs', basename(path)));
    return join(home, 'programs', basename(path));
  };
  const { failed } = await execa(process.execPath, ['--version'], { ...NOBODY, cwd: home, reject: false });
  const programs = {
    node: failed ? copy(process.execPath) : process.execPath,
    intruder: copy(INTRUDER),
    forker: copy(FORKER),
  };
  const env = { HOME: home, MAXN_CACHE: join(home, 'cache'), MAXN_RESULTS: join(home, 'results') };
  return { ids: NOBODY, bin: join(handOver(home, NOBODY), 'bin', basename(BIN)), ...programs, env };
}

/** The result of `maxn run` as that user. */
export async function runAs({ ids, node, bin, env }, words, input, moreEnv = {}) {
  const options = { ...ids, input, cwd: '/', env: { ...env, ...moreEnv }, reject: false };
  const { stdout, stderr } = await execa(node, [bin, 'run', ...words, '--json', '--time-limit', '20s'], options);
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout).results[0];
}

async function listen(...address) {
  const server = createServer((connection) => connection.destroy()).listen(...address);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return server;
}

/** Files, a process and servers that belong to the user, so that only the sandbox protects them. */
export async function targetsFor({ ids, env }) {
  const names = ['read', 'write', 'delete', 'rename', 'truncate', 'chmod', 'problem/1.in', 'problem/1.out'];
  const folder = handOver(folderWith(Object.fromEntries(names.map((name) => [name, '3\n']))), ids);
  const cache = env.MAXN_CACHE ?? process.env.MAXN_CACHE;
  await listen(join(folder, 'socket'));
  chmodSync(join(folder, 'socket'), 0o777);
  const { port } = (await listen(0, '127.0.0.1')).address();
  const victim = execa('sleep', ['600'], { ...ids, cwd: '/', reject: false });
  onTestFinished(() => void victim.kill('SIGKILL'));
  return {
    problem: join(folder, 'problem'),
    input: [folder, join(cache, 'maxn-v1/swept'), victim.pid, port].join('\n'),
    /** Changes if any file is made, removed, written or has its attributes set. */
    state: () => readdirSync(folder).map((name) => [name, lstatSync(join(folder, name)).ctimeMs]),
  };
}

import { lstatSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { causeOf, MaxnError } from '../model/errors.ts';
import { evict } from './cache-holds.ts';
import { forgetCacheSize } from './cache-size.ts';
import { writingIn } from './disk.ts';
import { makeWritableFolder, userFolder } from './places.ts';
import { statusOf } from './read.ts';
import { removeTree } from './scratch.ts';

const DAY_MS = 86_400_000;
const KEPT_DAYS = { scratch: 1, evictions: 1, entries: 30 };

/** The version in this name lets releases with other layouts share a cache folder. */
const LAYOUT = 'maxn-v1';

function prepare(folder: string): string {
  const root = join(folder, LAYOUT);
  for (const part of Object.keys(KEPT_DAYS)) makeWritableFolder(join(root, part), 0o700);
  return realpathSync(root);
}

/** For a user without a writable home. Programs are run from it, so it has to be the user's own. */
function prepareTemporary(): string {
  const folder = makeWritableFolder(join(tmpdir(), `maxn-cache-${process.getuid?.()}`), 0o700);
  if (lstatSync(folder).uid !== process.getuid?.()) throw new Error(`${folder} belongs to another user`);
  return prepare(folder);
}

export function openCacheFolder(): string {
  const chosen = process.env.MAXN_CACHE;
  const folder = chosen ? resolve(chosen) : userFolder('cache');
  try {
    try {
      return prepare(folder);
    } catch (error) {
      if (chosen) throw error;
      return prepareTemporary();
    }
  } catch (error) {
    throw new MaxnError(`can't use the cache folder ${folder}: ${causeOf(error)}; set MAXN_CACHE to another`);
  }
}

/** Once a day, removes what killed judges left behind and entries that have long gone unused. */
export function sweepCacheFolder(root: string): void {
  const ageMs = (path: string): number => Date.now() - (statusOf(path)?.mtimeMs ?? 0);
  const marker = join(root, 'swept');
  if (ageMs(marker) < DAY_MS) return;
  for (const [part, days] of Object.entries(KEPT_DAYS)) {
    const old = readdirSync(join(root, part)).filter((name) => ageMs(join(root, part, name)) > days * DAY_MS);
    if (part === 'entries') evict(root, old);
    else for (const name of old) if (!isRunning(Number.parseInt(name, 10))) removeTree(join(root, part, name));
  }
  forgetCacheSize(root);
  // Last, because a full disk may have room for it only now.
  writingIn(root, () => writeFileSync(marker, ''));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

// Keeps the cache within its size limit. Judges count what they add, so it is measured only when it may be too large.
import { appendFileSync, lstatSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, errorCode, MaxnError } from '../model/errors.ts';
import { KB, MB, parseMB } from '../model/units.ts';
import { evict, heldEntries } from './cache-holds.ts';
import { statusOf } from './read.ts';
import { entriesUnder } from './walk.ts';

const DEFAULT_LIMIT = '4GB';

/** Even the smallest file or folder takes this much of a disk. */
const BLOCK_BYTES = 4 * KB;

/** Trimming goes down to this share of the limit, so that it is seldom needed. */
const TRIMMED_SHARE = 0.8;

/** This file has a byte for each block in use, since judges can append to a file at once without a lock. */
const TALLY = 'tally';

export function cacheLimitMB(): number {
  try {
    return parseMB(process.env.MAXN_CACHE_SIZE || DEFAULT_LIMIT);
  } catch (error) {
    throw new MaxnError(`MAXN_CACHE_SIZE: ${causeOf(error)}`);
  }
}

/** Has the cache measured when something is next added, which corrects whatever the tally has missed. */
export function forgetCacheSize(root: string): void {
  rmSync(join(root, TALLY), { force: true });
}

function blocksIn(folder: string): number {
  let blocks = 1;
  try {
    for (const [name] of entriesUnder(folder)) blocks += Math.ceil(lstatSync(join(folder, name)).size / BLOCK_BYTES);
  } catch {
    // Another judge is changing it or removing it.
  }
  return blocks;
}

/** Evicts the least recently used entries if there are more blocks than `limit`. Returns how many are left. */
function trim(root: string, limit: number): number {
  const entries = readdirSync(join(root, 'entries')).map((name) => {
    const folder = join(root, 'entries', name);
    return { name, usedMs: statusOf(folder)?.mtimeMs ?? 0, blocks: blocksIn(folder) };
  });
  const total = entries.reduce((sum, { blocks }) => sum + blocks, 0);
  if (total <= limit) return total;

  const held = heldEntries(root);
  const chosen = new Map<string, number>();
  let excess = total - limit * TRIMMED_SHARE;
  for (const { name, blocks } of entries.sort((a, b) => a.usedMs - b.usedMs)) {
    if (excess <= 0) break;
    if (held.has(name)) continue;
    chosen.set(name, blocks);
    excess -= blocks;
  }
  return evict(root, [...chosen.keys()]).reduce((left, name) => left - chosen.get(name)!, total);
}

export class CacheSize {
  readonly #root: string;
  readonly #tally: string;
  readonly #limit = (cacheLimitMB() * MB) / BLOCK_BYTES;
  /** Above the limit while the entries in use fill it, when measuring at every addition would free nothing. */
  #trimAbove = this.#limit;

  constructor(root: string) {
    this.#root = root;
    this.#tally = join(root, TALLY);
  }

  /** Counts folders that are new in the cache, and makes room for them. */
  add(folders: string[]): void {
    this.#update(folders, this.#trimAbove);
  }

  /** The same after entries were let go, when there may be more to evict. */
  settle(folders: string[]): void {
    this.#update(folders, this.#limit);
  }

  #update(folders: string[], trimAbove: number): void {
    try {
      const isKnown = statusOf(this.#tally) !== undefined;
      if (isKnown) appendFileSync(this.#tally, Buffer.alloc(folders.reduce((sum, one) => sum + blocksIn(one), 0)));
      const before = this.#counted();
      if (isKnown && before <= trimAbove) return;
      const left = trim(this.#root, this.#limit);
      this.#trimAbove = left > this.#limit ? left / TRIMMED_SHARE : this.#limit;
      appendFileSync(this.#tally, '');
      // What other judges have added meanwhile stays counted.
      truncateSync(this.#tally, left + Math.max(0, this.#counted() - before));
    } catch (error) {
      // A cache that is full or was deleted is no reason to fail work that is already done.
      if (!errorCode(error)) throw error;
    }
  }

  #counted(): number {
    return statusOf(this.#tally)?.size ?? 0;
  }
}

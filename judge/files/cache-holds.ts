// Keeps an entry from being removed while any judge uses it, without locks.
// A judge marks the entry in its scratch folder, and then cancels every eviction of it that is under way.
// An eviction makes a folder to move the entry into, then looks for marks, and only then moves it.
// So either the eviction sees the mark, or it has nowhere to move the entry, or the entry is gone before it is read.
import { mkdirSync, readdirSync, renameSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../model/errors.ts';
import { explainFullDisk } from './disk.ts';
import { Scratch } from './scratch.ts';

const MARK = 'holds-';

/** For a step that another judge may have made needless or impossible. */
function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** The entries that one operation uses, by name. They are all let go when its scratch folder is removed. */
export class Holds {
  readonly #root: string;
  readonly #scratch: Scratch;
  readonly #counts = new Map<string, number>();

  constructor(root: string, scratch: Scratch) {
    this.#root = root;
    this.#scratch = scratch;
  }

  /** Call it before looking at the entry. */
  take(name: string): void {
    const count = this.#counts.get(name) ?? 0;
    if (count === 0) {
      try {
        writeFileSync(this.#markOf(name), '');
      } catch (error) {
        // Without its scratch folder the operation has ended, and runs nothing more.
        if (errorCode(error) !== 'ENOENT') throw explainFullDisk(error, this.#root);
      }
      const evictions = join(this.#root, 'evictions');
      for (const eviction of namesIn(evictions)) attempt(() => rmdirSync(join(evictions, eviction, name)));
    }
    this.#counts.set(name, count + 1);
  }

  release(name: string): void {
    const count = this.#counts.get(name)! - 1;
    if (count > 0) this.#counts.set(name, count);
    else {
      this.#counts.delete(name);
      attempt(() => unlinkSync(this.#markOf(name)));
    }
  }

  #markOf(name: string): string {
    return join(this.#scratch.root, MARK + name);
  }
}

/** A killed judge's count too, until they are swept: its process can't be told from one in another container. */
export function heldEntries(root: string): Set<string> {
  const scratches = join(root, 'scratch');
  const names = namesIn(scratches).flatMap((scratch) => namesIn(join(scratches, scratch)));
  return new Set(names.flatMap((name) => (name.startsWith(MARK) ? name.slice(MARK.length) : [])));
}

/** Removes those of the entries that no judge holds, and returns their names. */
export function evict(root: string, names: string[]): string[] {
  if (names.length === 0) return [];
  const bin = new Scratch(join(root, 'evictions'));
  try {
    for (const name of names) attempt(() => mkdirSync(join(bin.root, name)));
    const held = heldEntries(root);
    const move = (name: string): void => renameSync(join(root, 'entries', name), join(bin.root, name, 'entry'));
    return names.filter((name) => !held.has(name) && attempt(() => move(name)));
  } finally {
    bin.remove();
  }
}

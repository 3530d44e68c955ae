import { randomUUID } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { openCacheFolder, sweepCacheFolder } from './cache-folder.ts';
import { Holds } from './cache-holds.ts';
import { CacheSize } from './cache-size.ts';
import { mayHaveChangedSince } from './changes.ts';
import { explainFullDisk, writingIn } from './disk.ts';
import { makeWritableFolder } from './places.ts';
import { hashOf, hashOfFile, statusOf } from './read.ts';
import { removeTree, Scratch } from './scratch.ts';
import { entriesUnder } from './walk.ts';

/**
 * By path. Null stands for a file that is missing, and has to stay missing. A file that changed while
 * it was in use gets a value that matches no content, so nothing that depends on it is cached.
 */
export type FileHashes = Record<string, string | null>;

export interface Made<T> {
  value: T;
  /** Files that the result was made from beyond its key: their paths, or their hashes from when they were read. */
  dependencies?: string[] | FileHashes;
}

export interface Entry<T> {
  /** Holds the files that were made. */
  folder: string;
  value: T;
  dependencies: FileHashes;
}

interface Manifest<T> extends Omit<Entry<T>, 'folder'> {
  sizes: Record<string, number>;
}

const CHANGED = 'changed-';

function hashesOf(files: string[] | FileHashes, startedMs: number): FileHashes {
  if (!Array.isArray(files)) return files;
  const hashes = files.map((path) => {
    // The hash comes first, so that the check also covers a change during hashing.
    const hash = hashOfFile(path);
    return [path, mayHaveChangedSince(path, startedMs) ? CHANGED + randomUUID() : hash];
  });
  return Object.fromEntries(hashes);
}

function sizesIn(folder: string): Record<string, number> {
  const files = [...entriesUnder(folder)].filter(([, entry]) => entry.isFile());
  return Object.fromEntries(files.map(([name]) => [name, statSync(join(folder, name)).size]));
}

/** Undefined if the entry is damaged or one of its dependencies has changed. */
function readEntry<T>(place: string): Entry<T> | undefined {
  try {
    const { value, dependencies, sizes }: Manifest<T> = JSON.parse(readFileSync(join(place, 'entry.json'), 'utf8'));
    const folder = join(place, 'files');
    const isCurrent = Object.entries(dependencies).every(([path, hash]) => hashOfFile(path) === hash);
    const isWhole = (): boolean =>
      Object.entries(sizes).every(([name, size]) => statusOf(join(folder, name))?.size === size);
    return isCurrent && isWhole() ? { folder, value, dependencies } : undefined;
  } catch {
    return undefined;
  }
}

/** Does `work` in a new folder under `parent`, and removes the folder if it fails. */
async function inDraft<T>(parent: string, work: (draft: string) => Promise<T>): Promise<T> {
  const draft = writingIn(parent, () => mkdtempSync(join(parent, 'made-')));
  try {
    return await work(draft);
  } catch (error) {
    removeTree(draft);
    throw explainFullDisk(error, parent);
  }
}

/** An entry as the cache would give it, in a new folder under `parent`. */
export function makeUncached<T>(parent: string, make: (folder: string) => Promise<Made<T>>): Promise<Entry<T>> {
  return inDraft(parent, async (folder) => {
    const startedMs = Date.now();
    const { value, dependencies = [] } = await make(folder);
    return { folder, value, dependencies: hashesOf(dependencies, startedMs) };
  });
}

/**
 * Results kept by content. An entry is made in a scratch folder and appears by one rename, so judges
 * can share the cache without locks, and one that is killed leaves nothing that is trusted later.
 * Every entry and folder that it hands out is held, and so is safe from eviction, until `close`.
 */
export class Cache {
  readonly root: string;
  readonly scratch: Scratch;
  readonly #size: CacheSize;
  readonly #holds: Holds;
  readonly #making: Map<string, Promise<Entry<unknown>>>;
  readonly #ownsScratch: boolean;
  readonly #held = new Set<string>();
  /** New folders that callers fill, whose sizes are known only at the end. */
  readonly #uncounted: string[] = [];
  #hasAdded = false;

  /** With a `parent`, it serves a part of the parent's operation, and can be closed sooner. */
  constructor(parent?: Cache) {
    this.root = parent?.root ?? openCacheFolder();
    this.#size = parent ? parent.#size : new CacheSize(this.root);
    this.scratch = parent?.scratch ?? new Scratch(join(this.root, 'scratch'));
    this.#holds = parent ? parent.#holds : new Holds(this.root, this.scratch);
    this.#making = parent ? parent.#making : new Map();
    this.#ownsScratch = !parent;
    if (!parent) sweepCacheFolder(this.root);
  }

  /** A folder for a key, kept for as long as it is in use. Only what its first user puts in it is counted at once. */
  folderFor(kind: string, key: unknown): string {
    const { folder, isNew } = this.#hold(kind, key);
    if (isNew) this.#uncounted.push(folder);
    return folder;
  }

  find<T>(kind: string, key: unknown): Entry<T> | undefined {
    const keyFolder = this.#hold(kind, key).folder;
    for (const name of readdirSync(keyFolder)) {
      const entry = readEntry<T>(join(keyFolder, name));
      if (entry) return entry;
    }
    return undefined;
  }

  /** The entry for a key. If there is none, `make` fills the empty folder that it is given. */
  async obtain<T>(kind: string, key: unknown, make: (folder: string) => Promise<Made<T>>): Promise<Entry<T>> {
    const keyFolder = this.#hold(kind, key).folder;
    const ready = (this.#making.get(keyFolder) as Promise<Entry<T>> | undefined) ?? this.find<T>(kind, key);
    if (ready) return ready;
    const making = inDraft(this.scratch.root, (draft) => this.#make(draft, keyFolder, make)).finally(() =>
      this.#making.delete(keyFolder),
    );
    this.#making.set(keyFolder, making);
    return making;
  }

  /** Removes the entry that has this folder, and all others of its key. Use it only for entries whose files nobody reads. */
  discard(folder: string): void {
    const keyFolder = dirname(dirname(folder));
    if (dirname(keyFolder) === join(this.root, 'entries')) removeTree(keyFolder);
  }

  /** Lets its entries be evicted. Nothing that it handed out may be used afterwards. */
  close(): void {
    if (this.#ownsScratch) this.scratch.remove();
    else for (const name of this.#held) this.#holds.release(name);
    this.#held.clear();
    if (this.#hasAdded || this.#uncounted.length > 0) this.#size.settle(this.#uncounted.splice(0));
    this.#hasAdded = false;
  }

  /** The folder's time says when it was last used. */
  #hold(kind: string, key: unknown): { folder: string; isNew: boolean } {
    const name = `${kind}-${hashOf(key)}`;
    if (!this.#held.has(name)) this.#holds.take(name);
    this.#held.add(name);
    const folder = join(this.root, 'entries', name);
    const isNew = !statusOf(folder)?.isDirectory();
    writingIn(this.root, () => {
      if (isNew) makeWritableFolder(folder);
      utimesSync(folder, new Date(), new Date());
    });
    return { folder, isNew };
  }

  async #make<T>(draft: string, keyFolder: string, make: (folder: string) => Promise<Made<T>>): Promise<Entry<T>> {
    const folder = join(draft, 'files');
    mkdirSync(folder);
    const startedMs = Date.now();
    const { value, dependencies: files = [] } = await make(folder);
    const dependencies = hashesOf(files, startedMs);
    const hasChanged = ([path, hash]: [string, string | null]): boolean =>
      hash !== null && (hash.startsWith(CHANGED) || mayHaveChangedSince(path, startedMs));
    // A file saved meanwhile may have been read before the change, so this result serves only this operation.
    if (Object.entries(dependencies).some(hasChanged)) return { folder, value, dependencies };

    const manifest: Manifest<T> = { value, dependencies, sizes: sizesIn(folder) };
    writeFileSync(join(draft, 'entry.json'), JSON.stringify(manifest));
    const place = join(keyFolder, hashOf(dependencies));
    for (const target of [place, `${place}-${randomUUID()}`]) {
      try {
        renameSync(draft, target);
      } catch {
        // Another judge was quicker, or a damaged entry is in the way. Neither is safe to remove.
        const existing = readEntry<T>(target);
        if (existing) {
          removeTree(draft);
          return existing;
        }
        continue;
      }
      this.#hasAdded = true;
      this.#size.add([target]);
      return { folder: join(target, 'files'), value, dependencies };
    }
    return { folder, value, dependencies };
  }
}

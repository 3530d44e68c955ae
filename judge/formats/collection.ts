// One root of the search path: a folder of problems in any formats, or the testcase.ac archive.
import { basename, join } from 'node:path';
import { BUNDLED_PROBLEMS, isInside, realPathOf } from '../files/places.ts';
import { isZip, unpacked } from '../files/unzip.ts';
import type { Problem } from '../problem/problem.ts';
import { archiveAround, folderOfId, problemFoldersUnder } from './archive/layout.ts';
import { type Detected, detectProblem, isProblem, type ReadSettings, readProblem } from './read.ts';
import { namesIn } from './test-files.ts';

export interface Collection {
  folders(): string[];
  /** The ids and aliases of its problems, where they can be listed quickly. */
  names(): Promise<string[]>;
  folderOf(id: string): Promise<string | undefined>;
  read(folder: string): Promise<Problem>;
}

function comparable(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

function foldersByKey(entries: [name: string, folder: string][]): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const [name, folder] of entries)
    folders.set(comparable(name), [...(folders.get(comparable(name)) ?? []), folder]);
  return folders;
}

/** `1000`, `1000-a` and `1000-a-b` for the last of these. */
function beginningsOf(name: string): string[] {
  return name.split('-').map((_, at, parts) => parts.slice(0, at + 1).join('-'));
}

/** Folders that are named after an id are tried first, so a large collection is usually not read, nor even listed. */
class FolderCollection implements Collection {
  readonly #root: string;
  readonly #settings: ReadSettings;
  /** Each is kept only until its problem is read, so that a server sees a spec that has changed since. */
  readonly #detected = new Map<string, Detected>();
  #byBeginning: Map<string, string[]> | undefined;
  #index: Promise<{ names: string[]; folders: Map<string, string[]> }> | undefined;

  constructor(root: string, settings: ReadSettings) {
    this.#root = root;
    this.#settings = settings;
  }

  folders(): string[] {
    return this.#entries().filter(isProblem);
  }

  async names(): Promise<string[]> {
    return (await this.#readIndex()).names;
  }

  async folderOf(id: string): Promise<string | undefined> {
    const key = comparable(id);
    for await (const folder of this.#candidates(key))
      if ((await this.#namesOf(folder)).some((name) => comparable(name) === key)) return folder;
    return undefined;
  }

  read(folder: string): Promise<Problem> {
    const detected = this.#detected.get(folder);
    this.#detected.delete(folder);
    return readProblem(folder, this.#settings, detected?.format);
  }

  /** None if it is no problem. */
  async #namesOf(folder: string): Promise<string[]> {
    const detected = this.#detected.get(folder) ?? (await detectProblem(folder, this.#settings));
    if (detected) this.#detected.set(folder, detected);
    return detected ? [...detected.names, basename(folder)] : [];
  }

  async *#candidates(key: string): AsyncGenerator<string, void> {
    if (/^[^./][^/]*$/.test(key)) yield join(this.#root, key);
    this.#byBeginning ??= foldersByKey(
      this.#entries().flatMap((folder) =>
        beginningsOf(basename(folder)).map((name): [string, string] => [name, folder]),
      ),
    );
    yield* this.#byBeginning.get(key) ?? [];
    yield* (await this.#readIndex()).folders.get(key) ?? [];
  }

  #entries(): string[] {
    return namesIn(this.#root).map((name) => join(this.#root, name));
  }

  #readIndex(): Promise<{ names: string[]; folders: Map<string, string[]> }> {
    const read = async (): Promise<[string, string][]> => {
      const entries: [string, string][] = [];
      for (const folder of this.#entries()) {
        // One problem's broken spec is no reason to fail the search for another.
        for (const name of await this.#namesOf(folder).catch(() => [basename(folder)])) entries.push([name, folder]);
      }
      return entries;
    };
    this.#index ??= read().then((entries) => ({
      names: entries.map(([name]) => name),
      folders: foldersByKey(entries),
    }));
    return this.#index;
  }
}

export async function openCollection(root: string, settings: ReadSettings): Promise<Collection> {
  const folder = isZip(root) ? await unpacked(root) : root;
  const archive = root === BUNDLED_PROBLEMS ? undefined : archiveAround(folder);
  if (!archive) return new FolderCollection(folder, settings);
  const part = realPathOf(folder)!;
  return {
    folders: () => problemFoldersUnder(isInside(part, archive) ? part : archive),
    names: async () => [],
    folderOf: async (id) => folderOfId(archive, id),
    read: async (one) => (await import('./archive/read.ts')).readArchiveProblem(one, settings.languageIds, archive),
  };
}

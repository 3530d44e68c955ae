// From an id, an alias or a path to a Problem. Finding a problem builds nothing and runs nothing.
import { basename, delimiter, join } from 'node:path';
import type { Cache } from '../files/cache.ts';
import { BUNDLED_PROBLEMS } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import { isZip } from '../files/unzip.ts';
import type { Language } from '../languages/language.ts';
import { MaxnError } from '../model/errors.ts';
import { nearest } from '../model/text.ts';
import type { Problem } from '../problem/problem.ts';
import { type Collection, openCollection } from './collection.ts';
import { native } from './native/format.ts';
import { type ReadSettings, readProblem } from './read.ts';

/** The bundled problems, and then the user's. */
export function problemRoots(given: string | undefined): string[] {
  const named = given === undefined ? (process.env.MAXN_PROBLEMS ?? '').split(delimiter).filter(Boolean) : [given];
  const missing = named.find((root) => !statusOf(root)?.isDirectory() && !isZip(root));
  if (missing !== undefined) throw new MaxnError(`there is no folder of problems at ${missing}`);
  return [BUNDLED_PROBLEMS, ...named];
}

/** It remembers the names in its folders, so make a new one to see problems that were added since. */
export class ProblemSearchPath {
  /** Folders of problem folders, the testcase.ac archive, or zips of either, in the order that they are searched. */
  readonly roots: string[];
  readonly #settings: ReadSettings;
  readonly #opened = new Map<string, Promise<Collection>>();

  constructor(roots: string[], languages: Pick<Language, 'id'>[], cache?: Cache) {
    this.roots = roots;
    this.#settings = { languageIds: languages.map(({ id }) => id), cache };
  }

  /** Each is read only when asked for, so that a broken one need not stop the rest. */
  async *all(): AsyncGenerator<{ folder: string; read(): Promise<Problem> }, void> {
    for await (const collection of this.#collections())
      for (const folder of collection.folders()) yield { folder, read: () => collection.read(folder) };
  }

  /** Every name that finds a problem, except the archive's ids. */
  async names(): Promise<string[]> {
    const names: string[][] = [];
    for await (const collection of this.#collections()) names.push(await collection.names());
    return names.flat();
  }

  /** It never takes the id for a path. */
  async byId(id: string): Promise<Problem | undefined> {
    for await (const collection of this.#collections()) {
      const folder = await collection.folderOf(id);
      if (folder !== undefined) return collection.read(folder);
    }
    return undefined;
  }

  /** By id, alias or path. Throws MaxnError. */
  async find(wanted: string): Promise<Problem> {
    const read = (path: string): Promise<Problem> => readProblem(path, this.#settings);
    if (isZip(wanted)) return read(wanted);
    const isFolder = statusOf(wanted)?.isDirectory() ?? false;
    if (/^\.|\//.test(wanted)) {
      if (/^problem\.(yaml|xml)$/.test(basename(wanted)) && statusOf(wanted)) return read(join(wanted, '..'));
      if (isFolder) return read(wanted);
      // The archive's other namespaces have ids such as koi/2019/1/high/2.
      const named = /^[./]/.test(wanted) ? undefined : await this.byId(wanted);
      if (named) return named;
      throw new MaxnError(`there is no problem folder at ${wanted}`);
    }

    const problem = await this.byId(wanted);
    if (problem) return problem;
    // A number is an id, and a student's tree may have a folder of that name. Its code is run only if asked for by path.
    const isNumber = /^\d+$/.test(wanted);
    if (isFolder && !(isNumber && native.detect(wanted))) return read(wanted);
    const near = nearest(wanted, await this.names());
    const advice = isFolder ? `write ./${wanted} for the folder here` : near && `did you mean ${near}?`;
    const more = isNumber && this.roots.length === 1 ? ', and --problems can add the testcase.ac archive' : '';
    throw new MaxnError(
      `unknown problem "${wanted}"; ${advice ? `${advice} ` : ''}"maxn list" shows the known ones${more}`,
    );
  }

  async *#collections(): AsyncGenerator<Collection, void> {
    for (const root of this.roots) {
      if (!this.#opened.has(root)) this.#opened.set(root, openCollection(root, this.#settings));
      yield await this.#opened.get(root)!;
    }
  }
}

// From an id, an alias or a path to a Problem.
import { readdirSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { BUNDLED_PROBLEMS } from '../files/places.ts';
import { reading, statusOf } from '../files/read.ts';
import { MaxnError } from '../model/errors.ts';
import { nearest, sortNaturally } from '../model/text.ts';
import type { Problem } from './problem.ts';
import { hasSpec, plainProblem, readProblem, specReader } from './read.ts';
import { findTestFiles } from './test-files.ts';

export interface Shelves {
  /** Folders of problem folders, in the order that they are searched. */
  roots: string[];
  languageIds: string[];
}

export function problemRoots(given: string | undefined): string[] {
  const named = given === undefined ? (process.env.MAXN_PROBLEMS ?? '').split(delimiter).filter(Boolean) : [given];
  const missing = named.find((root) => !statusOf(root)?.isDirectory());
  if (missing !== undefined) throw new MaxnError(`there is no folder of problems at ${missing}`);
  return [BUNDLED_PROBLEMS, ...named];
}

function foldersIn(root: string): string[] {
  const names = reading('the folder of problems', root, () => readdirSync(root));
  return sortNaturally(names.filter((name) => !name.startsWith('.'))).map((name) => join(root, name));
}

export function problemFoldersIn(root: string): string[] {
  return foldersIn(root).filter((folder) => hasSpec(folder) || findTestFiles(folder, '*.in').length > 0);
}

function comparable(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Folders named after the word are read first, so a large collection is usually not read at all. */
async function search(word: string, root: string, seen: string[], languageIds: string[]): Promise<Problem | undefined> {
  const { namesIn, problemOf, readSpecFile } = await specReader();
  const isNamed = (folder: string): boolean => `${comparable(basename(folder))}-`.startsWith(`${word}-`);
  const folders = foldersIn(root);
  for (const folder of [...folders.filter(isNamed), ...folders.filter((other) => !isNamed(other))]) {
    const isExact = comparable(basename(folder)) === word;
    if (!hasSpec(folder)) {
      if (isExact && findTestFiles(folder, '*.in').length > 0) return plainProblem(folder);
      continue;
    }
    // Another problem's broken spec is no reason to fail.
    const file = await readSpecFile(folder).catch((error) => (isNamed(folder) ? Promise.reject(error) : undefined));
    const names = file ? namesIn(file) : [];
    if (file && (isExact || names.map(comparable).includes(word))) return problemOf(file, languageIds);
    seen.push(...names);
  }
  return undefined;
}

/** Undefined if no shelf has it. It never takes the word for a path. `seen` gets the names that were met on the way. */
export async function problemById(
  id: string,
  { roots, languageIds }: Shelves,
  seen: string[] = [],
): Promise<Problem | undefined> {
  for (const root of roots) {
    const problem = await search(comparable(id), root, seen, languageIds);
    if (problem) return problem;
  }
  return undefined;
}

export async function findProblem(wanted: string, shelves: Shelves): Promise<Problem> {
  const { languageIds } = shelves;
  const isFolder = statusOf(wanted)?.isDirectory() ?? false;
  if (/^\.|\//.test(wanted)) {
    if (basename(wanted) === 'problem.yaml' && statusOf(wanted)) return readProblem(join(wanted, '..'), languageIds);
    if (!isFolder) throw new MaxnError(`there is no problem folder at ${wanted}`);
    return readProblem(wanted, languageIds);
  }

  const seen: string[] = [];
  const problem = await problemById(wanted, shelves, seen);
  if (problem) return problem;
  // A number is an id, and a student's tree may have a folder of that name. Its code is run only if asked for by path.
  if (isFolder && !(/^\d+$/.test(wanted) && hasSpec(wanted))) return readProblem(wanted, languageIds);
  const near = nearest(wanted, seen);
  const advice = isFolder ? `write ./${wanted} for the folder here` : near && `did you mean ${near}?`;
  throw new MaxnError(`unknown problem "${wanted}"; ${advice ? `${advice} ` : ''}"maxn list" shows the known ones`);
}

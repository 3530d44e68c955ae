import { accessSync, constants, existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { statusOf } from './read.ts';

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'bin', 'maxn.cjs')) || folder === sep ? folder : findPackageRoot(dirname(folder));
}

/** The same folder whether this code runs as source or from the bundle. */
export const PACKAGE_ROOT = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

export const BUNDLED_PROBLEMS = join(PACKAGE_ROOT, 'problems');

/** A file that the build puts beside the bundle. */
export function asset(name: string): string {
  return join(PACKAGE_ROOT, 'dist', name);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
}

export function homeFolder(): string {
  try {
    return homedir();
  } catch {
    // A container's user often has no entry in /etc/passwd.
    return '/nonexistent';
  }
}

const USER_FOLDERS = {
  cache: ['XDG_CACHE_HOME', '.cache'],
  config: ['XDG_CONFIG_HOME', '.config'],
  data: ['XDG_DATA_HOME', '.local/share'],
  state: ['XDG_STATE_HOME', '.local/state'],
} as const;

export function userFolder(kind: keyof typeof USER_FOLDERS): string {
  const [variable, fallback] = USER_FOLDERS[kind];
  const chosen = process.env[variable];
  return join(chosen && isAbsolute(chosen) ? chosen : join(homeFolder(), fallback), 'maxn');
}

/** Creates the folder if need be, and throws unless it can be written to. */
export function makeWritableFolder(folder: string, mode?: number): string {
  // Node's recursive mkdir never returns where a parent exists but refuses with ENOENT, as /proc does.
  if (!existsSync(dirname(folder))) makeWritableFolder(dirname(folder), mode);
  try {
    mkdirSync(folder, { mode });
  } catch (error) {
    if (!statusOf(folder)?.isDirectory()) throw error;
  }
  accessSync(folder, constants.W_OK);
  return folder;
}

/** True for the folder itself too. Both paths are absolute. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

export function isExecutable(path: string): boolean {
  const status = statusOf(path);
  return status?.isFile() === true && (status.mode & 0o111) !== 0;
}

/** Its names can be listed. */
export function isSearchable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first of the names that is on PATH. Relative entries are skipped: the current folder may be a student's. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const places = (name: string): string[] => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name)));
  return names.flatMap(places).find(isExecutable);
}

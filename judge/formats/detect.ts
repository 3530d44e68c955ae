// The quick looks at a folder that tell the formats apart, without loading a parser.
import { basename, join, resolve } from 'node:path';
import { sliceOf } from '../files/content.ts';
import { statusOf } from '../files/read.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { hasInputs } from './test-files.ts';

export function has(folder: string, name: string): boolean {
  return statusOf(join(folder, name)) !== undefined;
}

/** Finds the key in UTF-16 too. A file that can't be read has none, and is left for its reader to report. */
export function specHasKey(folder: string, key: string): boolean {
  try {
    const path = join(folder, 'problem.yaml');
    if (!statusOf(path)?.isFile()) return false;
    const text = sliceOf({ path, length: statusOf(path)!.size }, 0, LARGEST_BYTES.spec).toString('latin1');
    return new RegExp(`(^|[\\n\\r{,])[^\\w#\\n]{0,20}${key}\\W{0,20}:`).test(text.replaceAll('\0', ''));
  } catch {
    return false;
  }
}

/** The limits of a plain folder of tests. */
export const SETTINGS_FILE = 'maxn-problem.json';

/** A quick look for a collection. A folder that is named by its path is searched for tests of any other name too. */
export function isFolderOfTests(folder: string): boolean {
  return hasInputs(folder) || has(folder, SETTINGS_FILE);
}

/** It is neither a maxn problem nor a plain folder of tests. */
export function mayBePackage(folder: string): boolean {
  return has(folder, 'problem.yaml') ? !specHasKey(folder, 'maxn') : !isFolderOfTests(folder);
}

/** Its folder's name, or its zip's without the extension and Polygon's revision, as in `sums-7$linux.zip`. */
export function packageIdOf(path: string): string {
  return basename(resolve(path))
    .replace(/\.(zip|kpp)$/i, '')
    .replace(/-\d+\$(linux|windows)$/, '');
}

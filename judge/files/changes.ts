import { lstatSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { realPathOf } from './places.ts';
import { statusOf } from './read.ts';

/** How coarse a file's times may be: a tick of the kernel's clock, or on some disks whole seconds. */
const TIME_STEP_MS = { fine: 20, whole: 2000 };

function linkStatusOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** True if a link or a folder on the way to `path` was put in place after that time. */
function wasRedirected(path: string, timeMs: number): boolean {
  const status = linkStatusOf(path);
  // Renaming a folder changes its ctime alone, while adding a file to it changes its mtime too.
  if (status && status.ctimeMs > timeMs && (status.isSymbolicLink() || status.ctimeMs > status.mtimeMs)) return true;
  return dirname(path) !== path && wasRedirected(dirname(path), timeMs);
}

/**
 * A text that changes whenever the file or the folder's list of names does, without reading it. Null if it is missing.
 * Undefined if it changed so lately that a further change might leave its times as they are.
 */
export function stampOf(path: string): string | null | undefined {
  const status = statusOf(path);
  if (!status) return null;
  const { ino, size, mtimeMs, ctimeMs } = status;
  const isSettled = Date.now() - ctimeMs > TIME_STEP_MS[ctimeMs % 1000 === 0 ? 'whole' : 'fine'];
  return isSettled ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined;
}

/** True if the file may have been written, replaced or deleted since then. It errs towards true for a missing file. */
export function mayHaveChangedSince(path: string, sinceMs: number): boolean {
  // Date.now() is rounded down, and file times are not.
  const timeMs = sinceMs + 1;
  const real = realPathOf(path);
  // A file that was deleted has left its mark only on the nearest folder that still exists.
  if (!real) return wasRedirected(path, timeMs) || mayHaveChangedSince(dirname(path), sinceMs);
  if ((linkStatusOf(real)?.ctimeMs ?? Infinity) > timeMs) return true;
  return wasRedirected(path, timeMs) || (real !== path && wasRedirected(real, timeMs));
}

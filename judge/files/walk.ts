import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Everything below a folder, by its path from there. Links are listed and not followed, since they may form a circle. */
export function* entriesUnder(folder: string, prefix = ''): Generator<[string, Dirent], void> {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    const name = join(prefix, entry.name);
    yield [name, entry];
    if (entry.isDirectory()) yield* entriesUnder(folder, name);
  }
}

// What the languages that compile to a binary share.
import { chmodSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside } from '../../files/places.ts';
import type { Build, BuildContext } from '../language.ts';

export const BINARY = 'program';

/** From the C++ library, Rust and Go. A ready-made binary may be any of them. */
export const NATIVE_OUT_OF_MEMORY = /std::bad_alloc|memory allocation of \d+ bytes failed|runtime: out of memory/;

/** The sandbox refuses chmod, so a linker can't do this itself. */
export function markExecutable({ folder }: BuildContext): string {
  chmodSync(join(folder, BINARY), 0o755);
  return BINARY;
}

export function launchBinary({ folder, entry }: Build): string[] {
  return [join(folder, entry)];
}

/** The files under the source root that the first rule of a compiler's makefile lists, relative to `base`. */
export function dependenciesIn({ folder, source }: BuildContext, makefile: string, base: string): string[] {
  const [rule = ''] = readFileSync(join(folder, makefile), 'utf8').replaceAll('\\\n', ' ').split('\n');
  const words = rule.slice(rule.indexOf(': ') + 1).match(/(?:\\[ #]|[^ ])+/g) ?? [];
  const paths = words.map((word) => resolve(base, word.replace(/\\([ #])/g, '$1').replaceAll('$$', '$')));
  return paths.filter((path) => isInside(path, source.root) && !isInside(path, folder));
}

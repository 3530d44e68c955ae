// Compiles the command's bundles ahead of time, for bin/load.cjs. V8 accepts only what its own version compiled.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { codeCacheOf, compile } from '../bin/load.cjs';

/** @type {(bundle: string) => void} */
export function writeCodeCacheIfMissing(bundle) {
  const path = codeCacheOf(bundle);
  if (existsSync(path)) return;
  // V8 would leave each function until its first call. The flag is put back, since the cache records the flags.
  setFlagsFromString('--no-lazy');
  const script = compile(bundle);
  setFlagsFromString('--lazy');
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, script.createCachedData());
  renameSync(draft, path);
}

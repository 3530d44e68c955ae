import { join, resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';
import type { Cache } from '../../files/cache.ts';
import { asset } from '../../files/places.ts';
import { hashOfFile, readUserFile } from '../../files/read.ts';
import { REQUIRE_IN_MODULES } from '../../languages/builtin/esbuild.ts';
import { causeOf, MaxnError } from '../../model/errors.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';

/** One of a problem's TypeScript or JavaScript files with all that it imports. */
export interface Bundle {
  path: string;
  exports: string[];
  /** The files that it was made from. */
  sources: string[];
}

function describeFailure(error: unknown, entry: string): string {
  const [first] = (error as BuildFailure).errors ?? [];
  if (!first?.location) return `${entry}: ${first?.text ?? causeOf(error)}`;
  const { file, line, column } = first.location;
  return `${resolve('/', file)}:${line}:${column + 1}: ${first.text}`;
}

/** A problem's own code is trusted, so this needs no sandbox. */
export async function bundleProblemCode(cache: Cache, entry: string, format: 'esm' | 'cjs' = 'esm'): Promise<Bundle> {
  const key = [hashOfFile(asset('release')), entry, format];
  const name = format === 'esm' ? 'bundle.mjs' : 'bundle.cjs';
  const { folder, value, dependencies } = await cache.obtain('problem-code', key, async (draft) => {
    const { build } = await import('esbuild');
    const { metafile } = await build({
      entryPoints: [entry],
      outfile: join(draft, name),
      absWorkingDir: '/',
      tsconfigRaw: {},
      bundle: true,
      platform: 'node',
      format,
      target: 'node20',
      logLevel: 'silent',
      metafile: true,
      sourcemap: 'external',
      sourcesContent: false,
      banner: { js: format === 'esm' ? REQUIRE_IN_MODULES : '' },
      logOverride: { 'empty-import-meta': 'error' },
      alias: { 'maxn/generators': asset('generators.js') },
    } as const).catch((error) => Promise.reject(new MaxnError(describeFailure(error, entry))));
    const [output] = Object.values(metafile.outputs).filter(({ entryPoint }) => entryPoint);
    const isModule = metafile.inputs[output!.entryPoint!]?.format === 'esm';
    const sources = Object.keys(metafile.inputs).map((path) => resolve('/', path));
    // The entry is listed as given too, in case it is a link that comes to point elsewhere.
    return { value: isModule ? output!.exports : [], dependencies: [entry, ...sources] };
  });
  return { path: join(folder, name), exports: value, sources: Object.keys(dependencies) };
}

/** The bundle of a TypeScript or JavaScript module that exports one of the names. Any other file is a program. */
export async function moduleExporting(
  cache: Cache,
  path: string | undefined,
  names: string[],
): Promise<Bundle | undefined> {
  if (!path || !/\.[cm]?[jt]s$/i.test(path)) return undefined;
  const code = readUserFile('the source', path, LARGEST_BYTES.source).toString();
  // Loading a script that reads its own input or arguments would run it inside the judge.
  if (!/\bexport\b/.test(code) || /\bprocess\.(stdin|argv)\b|\/dev\/stdin|readFileSync\(\s*0/.test(code))
    return undefined;
  const bundle = await bundleProblemCode(cache, resolve(path));
  return names.some((name) => bundle.exports.includes(name)) ? bundle : undefined;
}

/** CommonJS, which unlike an ES module can be instantiated again and again. Undefined if it has to run as a program. */
export async function bundleReference(cache: Cache, path: string | undefined): Promise<Bundle | undefined> {
  const module = await moduleExporting(cache, path, ['solve', 'default']);
  // Top-level await and import.meta have no CommonJS form.
  const script = module && (await bundleProblemCode(cache, resolve(path!), 'cjs').catch(() => undefined));
  return script && { ...script, exports: module.exports };
}

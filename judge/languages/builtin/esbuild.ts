// Bundles a JavaScript or TypeScript solution with its imports. esbuild's own binary runs in the sandbox.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../../files/places.ts';
import { MaxnError } from '../../model/errors.ts';
import { type BuildContext, type Built, CompileError } from '../language.ts';

export type Loader = 'js' | 'ts';

/** Lets an ES module, or a CommonJS file bundled into one, call require. */
export const REQUIRE_IN_MODULES =
  "import { createRequire as maxnCreateRequire } from 'node:module'; globalThis.require ??= maxnCreateRequire(import.meta.url);";

export function locateEsbuild(): { binary: string; version: string } {
  try {
    const manifest = createRequire(join(PACKAGE_ROOT, 'package.json')).resolve('esbuild/package.json');
    const binary = createRequire(manifest).resolve(`@esbuild/${process.platform}-${process.arch}/bin/esbuild`);
    return { binary, version: JSON.parse(readFileSync(manifest, 'utf8')).version };
  } catch {
    throw new MaxnError("esbuild's binary is missing; install maxn again, with its optional dependencies");
  }
}

export async function bundle(context: BuildContext, loader: Loader, format: 'cjs' | 'esm'): Promise<Built> {
  const { source, toolchain, folder } = context;
  const binary = toolchain.paths!.esbuild!;
  const entry = format === 'cjs' ? 'maxn-main.cjs' : 'maxn-main.mjs';
  const staged = `maxn-main.${loader}`;
  const flags = [
    ...['--bundle', '--platform=node', `--target=node${process.versions.node}`, `--format=${format}`],
    ...[`--loader=${loader}`, `--sourcefile=${staged}`, '--tsconfig-raw={}', '--log-level=error', '--color=false'],
    ...['--sourcemap=external', '--sources-content=false', `--metafile=${join(folder, 'imports.json')}`],
    format === 'cjs' ? '--log-override:empty-import-meta=error' : `--banner:js=${REQUIRE_IN_MODULES}`,
  ];
  // From stdin, so that the decoded text is what is built and its imports are still found beside the file.
  const beside = dirname(source.path);
  try {
    const options = { stdin: source.text, folder: beside, readable: [binary] };
    await context.compile([binary, ...flags, `--outfile=${join(folder, entry)}`], options);
  } catch (error) {
    if (error instanceof CompileError) error.message = error.message.replaceAll(staged, () => source.name);
    throw error;
  }
  const inputs = Object.keys(JSON.parse(readFileSync(join(folder, 'imports.json'), 'utf8')).inputs);
  const dependencies = inputs.filter((path) => path !== staged).map((path) => resolve(beside, path));
  // Stack traces keep the bundle's name, since their line numbers are the bundle's too.
  return { entry, command: `esbuild --bundle --format=${format}`, dependencies };
}

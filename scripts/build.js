// Builds dist/: the bundles, the files that they load at run time, and the type declarations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

/** @type {(root: string) => string} */
function hashOfSources(root) {
  const inFolders = ['judge', 'generators', 'scripts'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const name of ['package.json', ...inFolders.sort()]) {
    if (statSync(join(root, name)).isFile()) hash.update(name).update(readFileSync(join(root, name)));
  }
  return hash.digest('hex');
}

/** @type {(root: string) => Promise<void>} */
async function bundle(root) {
  /** @type {import('esbuild').BuildOptions} */
  const common = {
    absWorkingDir: root,
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    external: ['esbuild'],
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: 'warning',
  };
  // Some dependencies are CommonJS, and ask for Node's own modules with require.
  const banner = { js: 'const require = process.getBuiltinModule;' };
  await Promise.all([
    build({
      ...common,
      banner,
      splitting: true,
      chunkNames: 'chunks/[name]-[hash]',
      entryPoints: { cli: 'judge/cli/main.ts', index: 'judge/index.ts' },
    }),
    // These two stand alone: one is bundled into problems' code, and the other starts a thread.
    build({
      ...common,
      entryPoints: { generators: 'generators/index.ts', 'problem-worker': 'judge/problem/code/worker.ts' },
    }),
  ]);
}

/** @type {(root: string) => Promise<void>} */
export async function buildIfStale(root) {
  const dist = join(root, 'dist');
  // Cache keys include this file too, so that no release trusts what another one built.
  const stamp = join(dist, 'release');
  const hash = hashOfSources(root);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;

  rmSync(dist, { recursive: true, force: true });
  await bundle(root);
  cpSync(join(root, 'judge/sandbox/supervisor'), join(dist, 'supervisor'), { recursive: true });
  cpSync(join(root, 'judge/languages/runtime'), join(dist, 'runtime'), { recursive: true });
  const compiler = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '-p', 'tsconfig.types.json', '--outDir', 'dist/types'], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(stamp, hash);
}

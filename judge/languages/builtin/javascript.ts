import { copyFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { asset } from '../../files/places.ts';
import { findSourceLine } from '../../files/source-map.ts';
import { allowance, type Limits } from '../../model/limits.ts';
import { KB } from '../../model/units.ts';
import {
  type Attempt,
  type Build,
  type BuildContext,
  type Built,
  firstThatBuilds,
  heapMB,
  type Language,
  stackMB,
} from '../language.ts';
import { foldersAround } from '../toolchain.ts';
import { bundle, locateEsbuild } from './esbuild.ts';

const CALLER = 'call-solve.cjs';
const MAY_EXPORT = /\bexports?\b/;
const MAY_EXPORT_SOLVE = /\bsolve\b|\bexport\s+default\b|\bmodule\.exports\s*=/;
const READS_STDIN = /\bstdin\b|\bread(File)?(Sync)?\(\s*0\b/;
const REQUESTS = /\b(?:require|import)\s*\(\s*['"`]([^'"`]+)/g;

function isScript(text: string): boolean {
  try {
    // This parses, and runs nothing.
    compileFunction(text, ['exports', 'require', 'module', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}

function needsOtherFiles(text: string): boolean {
  return [...text.matchAll(REQUESTS)].some(([, request]) => !isBuiltin(request!));
}

function attemptsFor(context: BuildContext, loader: 'js' | 'ts'): Attempt[] {
  const { text } = context.source;
  const bundles = (['cjs', 'esm'] as const).map((format) => ({ build: () => bundle(context, loader, format) }));
  if (loader === 'ts' || !isScript(text)) return bundles;
  // A plain script runs untouched. Its ending makes it CommonJS whatever a package.json above it says.
  const asItIs = { build: async () => ({ entry: context.stage('maxn-main.cjs'), command: 'node' }) };
  return needsOtherFiles(text) ? [bundles[0]!, asItIs] : [asItIs];
}

async function build(context: BuildContext, loader: 'js' | 'ts'): Promise<Built> {
  const built = await firstThatBuilds(attemptsFor(context, loader));
  if (!MAY_EXPORT.test(context.source.text)) return built;
  copyFileSync(asset(`runtime/${CALLER}`), join(context.folder, CALLER));
  return { ...built, preload: CALLER };
}

export function nodeFlags({ language }: Build, limits: Limits): string[] {
  return [`--stack-size=${stackMB(limits) * KB}`, `--max-old-space-size=${heapMB(limits)}`, ...language.flags];
}

/** A module that leaves stdin alone is not started as the main program, so that a self-test in it stays off. */
export function runsAsMain({ preload, source }: Build): boolean {
  const code = source.text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, '');
  return preload === undefined || READS_STDIN.test(code) || !MAY_EXPORT_SOLVE.test(code);
}

function launch(built: Build, limits: Limits): string[] {
  const { toolchain, folder, entry, preload } = built;
  const caller = preload ? [join(folder, preload)] : [];
  const scripts = runsAsMain(built) ? [...caller.flatMap((path) => ['--require', path]), join(folder, entry)] : caller;
  return [toolchain.executable, ...nodeFlags(built, limits), ...scripts];
}

async function findCrash(stderr: string, { folder, entry, source }: Build): Promise<string | undefined> {
  const [thrown] = [...stderr.matchAll(/^(?:Uncaught )?(\w*(?:Error|Exception)\b.*)/gm)].slice(-1);
  if (!thrown) return undefined;
  const place = await findSourceLine(stderr.slice(thrown.index), join(folder, entry));
  return place
    ? `${thrown[1]} at ${place.file.startsWith('maxn-main.') ? source.name : place.file}:${place.line}`
    : thrown[1];
}

const ON_NODE = {
  allowance: allowance(3, 2000, 2, 0),
  flags: [],
  emptyProgram: ';\n',
  outOfMemory:
    /JavaScript heap out of memory|Array buffer allocation failed|Fatal (JavaScript|process) (out of memory|OOM|invalid size)/,
  async locate() {
    const { binary, version } = locateEsbuild();
    const folders = foldersAround(process.execPath);
    return {
      executable: process.execPath,
      version: `Node ${process.version}, esbuild ${version}`,
      folders,
      paths: { esbuild: binary },
    };
  },
  launch,
  findCrash,
} satisfies Partial<Language>;

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  ...ON_NODE,
  build: (context) => build(context, 'js'),
};

export const typescript: Language = {
  id: 'typescript',
  name: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  ...ON_NODE,
  build: (context) => build(context, 'ts'),
};

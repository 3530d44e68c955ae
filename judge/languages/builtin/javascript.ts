import { copyFileSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { asset, isInside } from '../../files/places.ts';
import { findSourceLine } from '../../files/source-map.ts';
import { allowance, type Limits } from '../../model/limits.ts';
import { KB } from '../../model/units.ts';
import {
  type Build,
  type BuildContext,
  type Built,
  CompileError,
  heapMB,
  type Language,
  type Source,
  stackMB,
  type WarmLaunch,
} from '../language.ts';
import { foldersAround } from '../toolchain.ts';
import { bundle, type Loader, locateEsbuild } from './esbuild.ts';
import { readsStdin } from './javascript-stdin.ts';

const CALLER = 'call-solve.cjs';
const MAY_EXPORT = /\bexports?\b/;
const MAY_EXPORT_SOLVE = /\bsolve\b|\bexport\s+default\b|\bmodule\.exports\s*=/;
const REQUESTS = /\b(?:require|import)\s*\(\s*['"`]([^'"`]+)/g;
const REQUEST_ENDINGS = ['', '.js', '.ts', '.json', '/index.js', '/package.json'];
const STRINGS_AND_COMMENTS =
  /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`)|\/\*[\s\S]*?\*\/|(?<!\\)\/\/.*/g;

/** A solution that so much as names it is run as a script. */
const NAMES_STDIN = /\b(stdin|STDIN\w*)\b/;

/** How Node reports an uncaught exception: the place, its line of code, a caret below that, and what was thrown. */
const THROWING_LINE = /^(.+:\d+)\n.*\n([ \t]*)\^+\n+(.+)/gm;

function isScript(text: string): boolean {
  try {
    // This parses, and runs nothing.
    compileFunction(text, ['exports', 'require', 'module', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}

function withoutComments(text: string): string {
  return text.replace(STRINGS_AND_COMMENTS, '$1');
}

function otherFilesRequestedBy(text: string): string[] {
  return [...text.matchAll(REQUESTS)].map(([, request]) => request!).filter((request) => !isBuiltin(request));
}

/** Where these requests would be met, so that the cached build is dropped if such a file appears later. */
function placesOf(requests: string[], { path, root }: Source): string[] {
  const stems = requests.map((request) =>
    resolve(dirname(path), request.startsWith('.') ? '.' : 'node_modules', request),
  );
  return stems.flatMap((stem) => REQUEST_ENDINGS.map((ending) => stem + ending)).filter((file) => isInside(file, root));
}

function failsWith(error: unknown, pattern: RegExp): boolean {
  return error instanceof CompileError && pattern.test(error.message);
}

/** CommonJS where that will do, because it starts sooner and isn't strict. */
async function bundleModule(context: BuildContext, loader: Loader): Promise<Built> {
  try {
    return await bundle(context, loader, 'cjs');
  } catch (error) {
    if (!failsWith(error, /Top-level await|"import\.meta" is not available/)) throw error;
    return bundle(context, loader, 'esm');
  }
}

async function buildScript(context: BuildContext): Promise<Built> {
  const requests = otherFilesRequestedBy(context.source.text);
  try {
    if (requests.length > 0) return await bundle(context, 'js', 'cjs');
  } catch (error) {
    // The require may be in a branch for the author's own machine, and never be reached.
    if (!failsWith(error, /Could not resolve/)) throw error;
  }
  // It runs unchanged. Its extension makes it CommonJS whatever a package.json above it says.
  return { entry: context.stage('maxn-main.cjs'), command: 'node', dependencies: placesOf(requests, context.source) };
}

async function build(context: BuildContext, loader: Loader): Promise<Built> {
  const { source, folder } = context;
  const built = await (loader === 'js' && isScript(source.text) ? buildScript(context) : bundleModule(context, loader));
  if (!MAY_EXPORT.test(source.text)) return built;
  copyFileSync(asset(`drivers/${CALLER}`), join(folder, CALLER));
  // The built text, since one of its imports may do the reading.
  const code = withoutComments(readFileSync(join(folder, built.entry), 'utf8'));
  const isModule = !NAMES_STDIN.test(code) && !readsStdin(code) && MAY_EXPORT_SOLVE.test(withoutComments(source.text));
  return { ...built, preload: CALLER, isModule };
}

function nodeFlags({ language }: Build, limits: Limits): string[] {
  return [`--stack-size=${stackMB(limits) * KB}`, `--max-old-space-size=${heapMB(limits)}`, ...language.flags];
}

/** A module that leaves stdin alone is not started as the main program, so that a self-test in it doesn't run. */
function runsAsMain({ isModule }: Build): boolean {
  return !isModule;
}

function launch(built: Build, limits: Limits): string[] {
  const { toolchain, folder, entry, preload } = built;
  const caller = preload ? [join(folder, preload)] : [];
  const scripts = runsAsMain(built) ? [...caller.flatMap((path) => ['--require', path]), join(folder, entry)] : caller;
  return [toolchain.executable, ...nodeFlags(built, limits), ...scripts];
}

async function launchWarm(built: Build, limits: Limits): Promise<WarmLaunch | undefined> {
  const { toolchain, folder, entry, preload } = built;
  // An ES module with top-level await can't be given a context of its own.
  if (!entry.endsWith('.cjs')) return undefined;
  const driver = asset('drivers/warm.cjs');
  const files = [...(preload ? [preload] : []), ...(runsAsMain(built) ? [entry] : [])].map((name) =>
    join(folder, name),
  );
  const argv = [toolchain.executable, ...nodeFlags(built, limits), driver, JSON.stringify(files)];
  return { argv, forks: 'none', readable: [driver] };
}

/** What was thrown, and the trace that goes with it. */
function uncaughtIn(stderr: string): { cause: string; trace: string } | undefined {
  const marked = [...stderr.matchAll(THROWING_LINE)].at(-1);
  if (marked) {
    const [, place, indent, cause] = marked;
    // A thrown string has no trace, so the marked line serves as the last frame.
    return { cause: cause!, trace: `${stderr.slice(marked.index)}\n    at ${place}:${indent!.length + 1}` };
  }
  const named = [...stderr.matchAll(/^\w*(?:Error|Exception)\b.*/gm)].at(-1);
  return named && { cause: named[0], trace: stderr.slice(named.index) };
}

async function findCrash(stderr: string, { folder, entry, source }: Build): Promise<string | undefined> {
  const uncaught = uncaughtIn(stderr);
  const place = uncaught && (await findSourceLine(uncaught.trace, join(folder, entry)));
  if (!place) return uncaught?.cause;
  return `${uncaught.cause} at ${place.file.startsWith('maxn-main.') ? source.name : place.file}:${place.line}`;
}

const ON_NODE = {
  // An empty program takes 37 MB, and one that streams a large input about 130 MB.
  allowance: allowance(3, 2000, 2, 0, 192),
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
      // Each build of Node has its own place for this file, and won't start if it may not read it.
      env: { OPENSSL_CONF: '/dev/null' },
      paths: { esbuild: binary },
    };
  },
  launch,
  launchWarm,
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

import { readdirSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Cache } from '../../files/cache.ts';
import { stampOf } from '../../files/changes.ts';
import { asset, findOnPath, isInside, realPathOf } from '../../files/places.ts';
import { isBinaryProgram, statusOf } from '../../files/read.ts';
import { NO_ALLOWANCE } from '../../model/limits.ts';
import {
  type BuildContext,
  type Built,
  CompileError,
  firstThatBuilds,
  type Language,
  type Source,
  type Toolchain,
} from '../language.ts';
import { askTool, findTool, firstLine, foldersAround } from '../toolchain.ts';
import { forkServerObjects, launchForkServer } from './fork-server.ts';
import { missingHeaderAdvice } from './missing-library.ts';
import {
  BINARY,
  dependenciesIn,
  largestSegmentBytes,
  launchBinary,
  markExecutable,
  NATIVE_OUT_OF_MEMORY,
} from './native.ts';
import { INCLUDES_TESTLIB, ownTestlibObject, withOwnTestlib } from './own-testlib.ts';
import { precompiledHeader } from './precompiled-header.ts';
import { findSanitizerReport, SANITIZER_ENV, sanitizerFlags } from './sanitizers.ts';
import { type Adapted, adaptFromVisualC, NEEDS_VISUAL_C, VISUAL_C_HEADER, withoutSilentFaults } from './visual-c.ts';

const JUDGE_FLAGS = [
  '-O2',
  ...(process.platform === 'linux' ? ['-static'] : []),
  // Judges run on x86-64, where char is signed. On Linux for arm64 it is not.
  ...(process.arch === 'x64' ? [] : ['-fsigned-char']),
  ...['-lm', '-DONLINE_JUDGE', '-DBOJ'],
];

/** Lets a program address more than 2 GB of static data. The static C library is not built that way. */
const HUGE_DATA_FLAGS = process.arch === 'x64' ? ['-mcmodel=medium'] : ['-mcmodel=large', '-fno-pie', '-no-pie'];
const HUGE_DATA_NOTE = 'its static data passes 2 GB, which most judges refuse to link';
const DATA_OUT_OF_REACH = /relocation truncated to fit|relocation \S+ out of range|failed to convert GOTPCREL/;

const COMPILER_NAME = /(gcc|g\+\+|clang(\+\+)?)(-\d+)?$/;
const NO_STATIC_LIBRARIES = /cannot find -l(c|m|stdc\+\+)\b/;
const OPTIONAL_INCLUDES = /__has_include\s*\(\s*["<]([^">\n]+)/g;

/** Names that a later standard took for itself, and features that it removed. */
const NEEDS_OLDER_STANDARD =
  /ambiguous|redeclared|conflict|\bgets\b|random_shuffle|ISO C\+\+17|non-const|discards qual/;

/** Old C, which was only warned of before GCC 14. */
const NEEDS_LENIENCE = /\[-W(implicit|int-conversion|incompatible-pointer|return-mismatch)/;

/** Another way to build, for a source that fails with the flags as given. */
interface Variation {
  when?: RegExp;
  note?: string;
  change(flags: string[]): string[];
  /** Overrides what the staged name says of the language. */
  readAs?: string;
}

const AS_GIVEN: Variation = { change: (flags) => flags };

function standard(name: string, when?: RegExp): Variation {
  const change = (flags: string[]): string[] => [...flags.filter((flag) => !flag.startsWith('-std=')), `-std=${name}`];
  return { when, note: `built with -std=${name}`, change };
}

const LENIENT: Variation = {
  when: NEEDS_LENIENCE,
  note: 'built with -fpermissive',
  change: (flags) => [...flags, '-fpermissive'],
};

const AS_CPP: Variation = {
  note: 'built as C++',
  change: (flags) => [...standard('gnu++17').change(flags), '-lstdc++', '-lm'],
  readAs: 'c++',
};

/** A package's own standard comes first. A compiler that lacks it, or a source that needs another, gets the usual ways. */
function waysToBuild({ extras }: Source, variations: Variation[]): Variation[] {
  if (!extras?.standard) return [AS_GIVEN, ...variations];
  const asked = standard(extras.standard);
  const others = variations.filter(({ note }) => note !== asked.note);
  return [{ change: asked.change }, { ...AS_GIVEN, note: `built without -std=${extras.standard}` }, ...others];
}

/** Flags that shorten the build of a program with testlib, mostly by leaving out the parts that it doesn't use. */
function fasterBuildFlags({ text, extras }: Source): string[] {
  // A tracer tells a validator's reads apart by their addresses, so the compiler must not merge or copy any.
  if (extras?.testlib) return ['-Og'];
  if (!extras?.helper || extras.companions?.length || !INCLUDES_TESTLIB.test(text)) return [];
  return ['-fwhole-program', ...(extras.helper === 'light' ? ['-Og'] : [])];
}

function includedFiles(context: BuildContext, makefiles: string[]): string[] {
  const { source, folder } = context;
  const optional = [...source.text.matchAll(OPTIONAL_INCLUDES)].map(([, name]) => resolve(dirname(source.path), name!));
  const listed = makefiles.flatMap((makefile) => dependenciesIn(context, makefile, folder));
  return [...new Set([...listed, ...optional.filter((path) => isInside(path, source.root))])];
}

function retryAfter(pattern: RegExp, retry: () => Promise<Built>): (error: unknown) => Promise<Built> {
  return (error) => (error instanceof CompileError && pattern.test(error.message) ? retry() : Promise.reject(error));
}

async function buildWith(
  context: BuildContext,
  staged: string,
  variation: Variation,
  isFirst: boolean,
  visualCFlags: string[],
): Promise<Built> {
  const { source, toolchain, sanitize } = context;
  const { includeFolders = [], companions = [], testlib } = source.extras ?? {};
  const changed = variation.change(context.flags);
  const flags = sanitize ? sanitizerFlags(changed, sanitize) : changed;
  const faster = isFirst || testlib ? fasterBuildFlags(source) : [];
  const forkServer = await forkServerObjects(context, toolchain.executable, flags);
  const libraries = [...(testlib ? [await ownTestlibObject(context, testlib.source)] : []), ...forkServer];
  const header =
    isFirst && !sanitize && visualCFlags.length === 0 ? await precompiledHeader(context, flags) : undefined;
  const read = (file: string): string[] => (variation.readAs ? ['-x', variation.readAs, file, '-x', 'none'] : [file]);
  const atcoderLibrary = [dirname(source.path), source.root].map((folder) => join(folder, 'ac-library')).find(statusOf);
  const searched = [atcoderLibrary ?? [], includeFolders].flat().flatMap((folder) => ['-I', folder]);
  const includes = [...(header?.flags ?? []), '-iquote', dirname(source.path), ...searched, '-idirafter', source.root];
  // This folder is searched last, so a library's own bits/stdc++.h wins.
  const supplied = /clang/.test(toolchain.version) ? [asset('drivers/include')] : [];
  if (testlib) supplied.push(dirname(testlib.header));
  includes.push(...supplied.flatMap((folder) => ['-idirafter', folder]));
  const compile = (args: string[], output: string): Promise<string> =>
    context.compile(
      [toolchain.executable, ...args, ...visualCFlags, ...includes, '-o', output, '-MD', '-MF', `${output}.mk`, '-w'],
      {
        readable: [asset(VISUAL_C_HEADER), ...supplied, ...libraries, ...(header ? [header.folder] : [])],
      },
    );

  const link = async (chosen: string[], notes: string[]): Promise<Built> => {
    // One at a time, since a compiler given several sources lists the includes of the last alone.
    const objects = companions.map((_, at) => `companion-${at}.o`);
    for (const [at, path] of companions.entries()) await compile(['-c', ...read(path), ...chosen], objects[at]!);
    await compile([...read(staged), ...objects, ...libraries, ...chosen], BINARY);
    const makefiles = [BINARY, ...objects].map((output) => `${output}.mk`);
    return {
      entry: markExecutable(context),
      command: [basename(toolchain.executable), ...chosen].join(' '),
      notes: [...(variation.note ? [variation.note] : []), ...notes],
      dependencies: [...includedFiles(context, makefiles), ...(header?.dependencies ?? [])],
      isStatic: chosen.includes('-static'),
      hasForkServer: forkServer.length > 0,
    };
  };
  const usual = [...flags, ...faster];
  const dynamic = usual.filter((flag) => flag !== '-static');
  const linkHugeData = async (): Promise<Built> => ({
    ...(await link([...dynamic, ...HUGE_DATA_FLAGS], [HUGE_DATA_NOTE])),
    staticBytes: largestSegmentBytes(context),
  });
  return link(usual, [])
    .catch(retryAfter(NO_STATIC_LIBRARIES, () => link(dynamic, ['linked dynamically'])))
    .catch(retryAfter(DATA_OUT_OF_REACH, linkHugeData));
}

/** On macOS, gcc and g++ are Clang. Homebrew installs GCC as gcc-15 and the like, and the newest comes first. */
function homebrewCompilers(name: string): string[] {
  if (process.platform !== 'darwin') return [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/opt/homebrew/bin', '/usr/local/bin'];
  const versioned = folders
    .filter((folder) => isAbsolute(folder) && statusOf(folder)?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((file) => join(folder, file)))
    .filter((path) => /^(.+)-\d+$/.exec(basename(path))?.[1] === name);
  const numberOf = (path: string): number => Number(path.split('-').at(-1));
  return versioned.sort((a, b) => numberOf(b) - numberOf(a));
}

/** A compiler's own binary has one version. A wrapper, as ccache and every compiler on macOS are, has to be asked each time. */
async function versionOf(compiler: string, cache: Cache | undefined): Promise<string> {
  const ask = async (): Promise<string> => firstLine(await askTool(compiler, '--version'));
  const real = realPathOf(compiler) ?? compiler;
  const stamp = process.platform === 'linux' && COMPILER_NAME.test(real) && isBinaryProgram(real) && stampOf(real);
  if (!cache || !stamp) return ask();
  return (await cache.obtain('version', [compiler, real, stamp], async () => ({ value: await ask() }))).value;
}

async function locateCompiler(names: string[], cache: Cache | undefined): Promise<Toolchain> {
  const executable =
    findOnPath(...homebrewCompilers(names[0]!)) ?? findTool(names, `it, for example with "apt install ${names[0]}"`);
  const version = await versionOf(executable, cache);
  return { executable, version, folders: foldersAround(executable), env: { CCACHE_DISABLE: '1', ...SANITIZER_ENV } };
}

type Shared = Omit<Language, 'id' | 'name' | 'extensions' | 'flags'>;

function cFamily(compilers: string[], staged: string, variations: Variation[]): Shared {
  return {
    allowance: NO_ALLOWANCE,
    emptyProgram: 'int main(void) { return 0; }\n',
    outOfMemory: NATIVE_OUT_OF_MEMORY,
    canSanitize: true,
    locate: (cache) => locateCompiler(compilers, cache),
    build(context) {
      const { source } = context;
      const buildFrom = async ({ text, flags, notes }: Adapted, ways: Variation[]): Promise<Built> => {
        context.stage(staged, withOwnTestlib({ ...source, text }));
        const built = await firstThatBuilds(
          ways.map((way, at) => ({ when: way.when, build: () => buildWith(context, staged, way, at === 0, flags) })),
          (messages) => adapted.notes.length > notes.length && NEEDS_VISUAL_C.test(messages),
        );
        return { ...built, notes: [...(built.notes ?? []), ...notes] };
      };
      const plain = withoutSilentFaults(source.text, staged.endsWith('.c'));
      const adapted = adaptFromVisualC(plain, source);
      const ways = waysToBuild(source, variations);
      const building = buildFrom(plain, ways);
      if (adapted.notes.length === plain.notes.length) return building;
      return building.catch(retryAfter(NEEDS_VISUAL_C, () => buildFrom(adapted, ways)));
    },
    launch: launchBinary,
    launchWarm: launchForkServer,
    findCrash: findSanitizerReport,
    adviseOn: missingHeaderAdvice,
  };
}

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  includeVariables: ['CPATH', 'C_INCLUDE_PATH'],
  flags: [...JUDGE_FLAGS, '-std=gnu11'],
  ...cFamily(['gcc', 'clang', 'cc'], 'maxn-main.c', [LENIENT, standard('gnu2x'), AS_CPP]),
};

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.cp'],
  includeVariables: ['CPATH', 'CPLUS_INCLUDE_PATH'],
  flags: [...JUDGE_FLAGS, '-std=gnu++17'],
  ...cFamily(['g++', 'clang++', 'c++'], 'maxn-main.cpp', [
    standard('gnu++14', NEEDS_OLDER_STANDARD),
    standard('gnu++11', NEEDS_OLDER_STANDARD),
    standard('gnu++20'),
    standard('gnu++2b'),
  ]),
};

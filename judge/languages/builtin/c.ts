import { basename, dirname } from 'node:path';
import { isInside } from '../../files/places.ts';
import { NO_ALLOWANCE } from '../../model/limits.ts';
import { type Attempt, type BuildContext, type Built, firstThatBuilds, type Language } from '../language.ts';
import { askTool, findTool, firstLine, foldersAround } from '../toolchain.ts';
import { BINARY, dependenciesIn, launchBinary, markExecutable, NATIVE_OUT_OF_MEMORY } from './native.ts';
import { precompiledHeaderFolder } from './precompiled-header.ts';
import { findSanitizerReport, SANITIZER_ENV, sanitizerFlags } from './sanitizers.ts';

const JUDGE_FLAGS = ['-O2', ...(process.platform === 'linux' ? ['-static'] : []), '-lm', '-DONLINE_JUDGE', '-DBOJ'];

const NO_STATIC_LIBRARIES = /cannot find -l(c|m|stdc\+\+)\b/;

/** Names that a later standard took for itself, and features that it removed. */
const NEEDS_OLDER_STANDARD =
  /ambiguous|redeclared|conflict|\bgets\b|random_shuffle|ISO C\+\+17|non-const|discards qual/;

/** Says how an attempt differs from the flags as given. */
type Variation = { when?: RegExp; note?: string; change(flags: string[]): string[] };

const AS_GIVEN: Variation[] = [
  { change: (flags) => flags },
  {
    when: NO_STATIC_LIBRARIES,
    note: 'linked dynamically',
    change: (flags) => flags.filter((flag) => flag !== '-static'),
  },
];

function standard(name: string, when?: RegExp): Variation {
  const change = (flags: string[]): string[] => [...flags.filter((flag) => !flag.startsWith('-std=')), `-std=${name}`];
  return { when, note: `built with -std=${name}`, change };
}

async function buildWith(context: BuildContext, staged: string, variation: Variation): Promise<Built> {
  const { source, toolchain, folder, cache, sanitize } = context;
  const changed = variation.change(context.flags);
  const flags = sanitize ? sanitizerFlags(changed) : changed;
  const header = variation.note || sanitize ? undefined : await precompiledHeaderFolder(context);
  const includes = ['-iquote', dirname(source.path), ...(header ? ['-I', header] : []), '-idirafter', source.root];
  const output = ['-o', BINARY, '-MD', '-MF', 'includes.mk', '-w'];
  await context.compile([toolchain.executable, staged, ...flags, ...includes, ...output], {
    readable: header ? [header] : [],
  });
  return {
    entry: markExecutable(context),
    command: [basename(toolchain.executable), ...flags].join(' '),
    notes: variation.note ? [variation.note] : [],
    dependencies: dependenciesIn(context, 'includes.mk', folder).filter((path) => !isInside(path, cache.root)),
    isStatic: flags.includes('-static'),
  };
}

function cFamily(compilers: string[], staged: string, variations: Variation[]): Omit<Language, Own> {
  return {
    allowance: NO_ALLOWANCE,
    emptyProgram: 'int main(void) { return 0; }\n',
    outOfMemory: NATIVE_OUT_OF_MEMORY,
    canSanitize: true,
    async locate() {
      const executable = findTool(compilers, `it, for example with "apt install ${compilers[0]}"`);
      const version = firstLine(await askTool(executable, '--version'));
      return {
        executable,
        version,
        folders: foldersAround(executable),
        env: { CCACHE_DISABLE: '1', ...SANITIZER_ENV },
      };
    },
    build(context) {
      context.stage(staged);
      const attempt = (way: Variation): Attempt => ({ when: way.when, build: () => buildWith(context, staged, way) });
      return firstThatBuilds([...AS_GIVEN, ...variations].map(attempt));
    },
    launch: launchBinary,
    findCrash: findSanitizerReport,
  };
}

type Own = 'id' | 'name' | 'extensions' | 'flags';

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  flags: [...JUDGE_FLAGS, '-std=gnu11'],
  ...cFamily(['gcc', 'clang', 'cc'], 'maxn-main.c', [standard('gnu2x')]),
};

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.cp'],
  flags: [...JUDGE_FLAGS, '-std=gnu++17'],
  ...cFamily(['g++', 'clang++', 'c++'], 'maxn-main.cpp', [
    standard('gnu++14', NEEDS_OLDER_STANDARD),
    standard('gnu++11', NEEDS_OLDER_STANDARD),
    standard('gnu++20'),
    standard('gnu++2b'),
  ]),
};

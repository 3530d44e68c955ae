// What maxn has to know of a language. builtin/ holds one small file for each.
import type { Cache, FileHashes } from '../files/cache.ts';
import type { Allowance, Limits } from '../model/limits.ts';
import type { Forks } from '../sandbox/launcher.ts';

export interface Toolchain {
  /** The real compiler or interpreter, never a version manager's shim. */
  executable: string;
  version: string;
  /** What it reads, beyond the system's own folders. */
  folders: string[];
  env?: Record<string, string>;
  /** Other paths that the language needs, by a name of its own choice. */
  paths?: Record<string, string>;
  /** Whatever else would change its builds. Like all of the above, it is part of their cache key. */
  fingerprint?: string;
}

/** What a problem package may ask of a build. */
export interface BuildExtras {
  /** The C or C++ standard to try first, such as `gnu++23`. */
  standard?: string;
  /** Headers may come from these too, as testlib.h does. */
  includeFolders?: string[];
  /** The other source files of a program that is a folder. */
  companions?: string[];
  /** Set for a problem's own programs, which are built in less time. A `light` one, which does little work, is also optimised less. */
  helper?: 'working' | 'light';
  /** A header that comes with maxn and takes the place of testlib.h, and the C++ source that goes with it. */
  testlib?: { header: string; source: string };
  /** It is a shell program, or has `build` and `run` scripts. These are all its files, by their paths from its root. */
  scriptFiles?: string[];
  /** Files that it reads as it runs, by their paths from its root. It finds them in its working directory. */
  dataFiles?: string[];
}

export interface Source {
  /** Absolute, with links resolved. */
  path: string;
  /** The file's name as messages show it. */
  name: string;
  /** The folder that its includes and imports may come from. */
  root: string;
  /** Decoded, with LF line ends. Empty for a binary. */
  text: string;
  notes: string[];
  extras?: BuildExtras;
  /** For a source that won't be seen again: its builds go under this folder, and not into the cache. */
  throwawayFolder?: string;
}

/** The least that a problem promises a compiler. */
export type CompileLimits = Pick<Limits, 'timeMs' | 'memoryMB'>;

/** Checks that find the line of a crash, or those that find any undefined behaviour, such as an overflow. */
export type Sanitize = 'crashes' | 'all';

export interface CompileOptions {
  stdin?: string;
  folder?: string;
  env?: Record<string, string>;
  readable?: string[];
  writable?: string[];
}

export interface BuildContext {
  source: Source;
  toolchain: Toolchain;
  flags: string[];
  /** A language that has no such checks ignores it. */
  sanitize: Sanitize | undefined;
  /** Empty at first, and the current folder of `compile`. What is left in it is cached. */
  folder: string;
  cache: Cache;
  /** Writes the source, or another text, into the folder under a name that no compiler trips over. */
  stage(name: string, text?: string): string;
  /** Runs a command in the sandbox and returns its stdout. Throws CompileError if it fails. */
  compile(argv: string[], options?: CompileOptions): Promise<string>;
}

export interface Built {
  /** What to run: a file in the build's folder, or a class. */
  entry: string;
  /** How it was built, for the report. */
  command: string;
  notes?: string[];
  /** The other files that it includes or imports, or would if they were there. */
  dependencies?: string[];
  /** A file in the build's folder to load before the entry. */
  preload?: string;
  /** It is loaded for what it exports, and not started as the main program. */
  isModule?: boolean;
  /** The arguments that come before a script in its command. */
  interpreter?: string[];
  /** The name that the source had while it was built and has in stack traces. */
  stagedAs?: string;
  /** A static binary has no use for /proc/self, and starts faster without the rule for it. */
  isStatic?: boolean;
  /** drivers/fork-server.c is linked into it. */
  hasForkServer?: boolean;
  /** The size of its static data, where that is more than 2 GB and the machine may refuse to load it. */
  staticBytes?: number;
  /** The last argument of its command is a copy of the source, and the original can be run instead. */
  isRunnableInPlace?: boolean;
  /** What it reads as it runs, beyond its toolchain. */
  runtimeFolders?: string[];
  /** Added to its toolchain's environment as it runs. */
  runtimeEnv?: Record<string, string>;
}

/** A built solution. */
export interface Build extends Built {
  language: Language;
  source: Source;
  toolchain: Toolchain;
  folder: string;
  sourceHash: string;
  sanitize?: Sanitize;
  /** The files that it was built from beyond its source, as they were then. */
  fileHashes: FileHashes;
}

/** Builds a source that comes with maxn. */
export type BuildOwn = (language: Language, name: string, text: string) => Promise<Build>;

/** How to start a process that does many runs of a build, as sandbox/supervisor/warm.c describes. */
export interface WarmLaunch {
  /** It gets an empty argument after these for each one that its runs have. */
  argv: string[];
  forks: Forks;
  env?: Record<string, string>;
  readable?: string[];
}

export interface Language {
  id: string;
  name: string;
  /** In lower case, with the dot. */
  extensions: string[];
  allowance: Allowance;
  flags: string[];
  /** The CPU time that one compiler run may take, where the usual is too little. */
  compileMs?: number;
  /** A program that does nothing. If that fails too, the toolchain is broken and the solution gets no verdict. */
  emptyProgram?: string;
  /** What a program prints when it runs out of memory. */
  outOfMemory?: RegExp;
  /** What a program prints when an exception ends one of its threads, which leaves its exit status at 0. */
  deadThread?: RegExp;
  /** What a program prints, instead of ending by SIGSEGV, when it overflows the stack that the system gave it. */
  stackOverflow?: RegExp;
  canSanitize?: boolean;
  /** Where the user's own solutions may include from, by the config file and by these environment variables. */
  includeFolders?: string[];
  includeVariables?: string[];
  /** What to do about a build that failed with these messages, where the source itself may be sound. */
  adviseOn?(messages: string): string | undefined;
  /** Throws MaxnError, saying what to install. The `cache` only saves time. */
  locate(cache?: Cache): Promise<Toolchain>;
  build(context: BuildContext): Promise<Built>;
  launch(build: Build, limits: Limits): string[];
  /** Undefined for a build that can only start cold. */
  launchWarm?(build: Build, limits: Limits, buildOwn: BuildOwn): Promise<WarmLaunch | undefined>;
  /** What went wrong and on which line, from a crashed run's stderr. */
  findCrash?(stderr: string, build: Build): string | undefined | Promise<string | undefined>;
}

export class CompileError extends Error {
  /** The compiler passed a limit, so another way of building is not worth trying. */
  readonly isFinal: boolean;
  /** The first line of the message, where that is maxn's and not the compiler's. */
  advice: string | undefined;

  constructor(message: string, isFinal = false) {
    super(message);
    this.isFinal = isFinal;
  }
}

/** A way to build, which is skipped unless `when` matches the messages of an earlier attempt. */
export interface Attempt {
  when?: RegExp;
  build(): Promise<Built>;
}

/** The first attempt that succeeds. If none does, the first one's messages are the ones to show. */
export async function firstThatBuilds(attempts: Attempt[], isHopeless?: (messages: string) => boolean): Promise<Built> {
  const errors: CompileError[] = [];
  for (const { when, build } of attempts) {
    if (when && !errors.some(({ message }) => when.test(message))) continue;
    try {
      return await build();
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      errors.push(error);
      if (error.isFinal || isHopeless?.(errors[0]!.message)) break;
    }
  }
  throw errors[0];
}

/** Leaves room under the limit for Node or the JVM itself, so that garbage is collected before it causes an MLE. */
export function heapMB({ memoryMB }: Limits): number {
  return Math.ceil(Math.max(memoryMB - 48, memoryMB / 2, 8));
}

/** Node and the JVM get twice the problem's limit, so half of theirs is about that limit. The JVM takes at most 1 GB. */
export function stackMB({ memoryMB }: Limits): number {
  return Math.ceil(Math.min(memoryMB / 2, 1024));
}

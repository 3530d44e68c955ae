import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { totalmem } from 'node:os';
import { dirname, isAbsolute, join, normalize, relative } from 'node:path';
import type { Content } from '../files/content.ts';
import { isInside } from '../files/places.ts';
import { removeTree, type Scratch } from '../files/scratch.ts';
import { MaxnError } from '../model/errors.ts';
import { cutOffMs, type Limits, wallLimitMs } from '../model/limits.ts';
import { KB, MB } from '../model/units.ts';
import { planAccess } from '../sandbox/access.ts';
import type { Pipes, Program, Run, Starter } from '../sandbox/launcher.ts';
import { environmentFor } from './compile.ts';
import type { Build, Source } from './language.ts';
import { dataFilesOf } from './source.ts';

export interface RunnerOptions {
  /** Lets the solution start processes and write in a scratch folder, as a shell wrapper needs to. */
  allowFork?: boolean;
  /** A file name that gives the solution its input, as stdin does. */
  inputFile?: string;
  /** A file name that the solution may write its output to, as to stdout. */
  outputFile?: string;
  /** The output limit applies to the sum of stdout and stderr. */
  outputCountsStderr?: boolean;
}

const SCRATCH_BYTES = 64 * MB;
const JUST_PAST = 1.1;

/** The leak check traces its own process at exit. The sandbox refuses that, and a correct program would fail. */
const NO_LEAK_CHECK = { ASAN_OPTIONS: 'detect_leaks=0' };

function checkStreamName(name: string): string {
  if (name === '' || isAbsolute(name) || /(^|\/)\.{0,2}$/.test(name)) {
    throw new MaxnError(`"${name}" can't stand for a stream; give a relative file name, such as input.txt`);
  }
  return normalize(name);
}

/** Makes the folder to run in, with links to the program's data files and from the named files to the streams. */
function makeWorkingFolder(root: string, source: Source, { inputFile, outputFile }: RunnerOptions): string {
  const links = Object.entries({ '/dev/stdin': inputFile, '/dev/stdout': outputFile }).flatMap(([stream, name]) =>
    name === undefined ? [] : [{ stream, name: checkStreamName(name) }],
  );
  const [first, second] = links.map(({ name }) => name);
  if (first && second && (isInside(first, second) || isInside(second, first))) {
    throw new MaxnError(`the input file "${inputFile}" and the output file "${outputFile}" need different names`);
  }
  // A name such as ../input.txt has to land inside the root too.
  const climbs = Math.max(0, ...links.map(({ name }) => name.split('/').filter((part) => part === '..').length));
  const folder = join(root, 'in/'.repeat(climbs), '.');
  mkdirSync(folder, { recursive: true });
  const targets = new Map([
    ...dataFilesOf(source).map((path) => [relative(source.root, path), path] as const),
    ...links.map(({ name, stream }) => [name, stream] as const),
  ]);
  for (const [name, target] of targets) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(target, join(folder, name));
  }
  return folder;
}

/** A program can nest folders until their paths are too long for Node, which has no calls relative to a folder. */
async function removeScratch(root: string): Promise<void> {
  removeTree(root);
  if (!existsSync(root)) return;
  const { execa } = await import('execa');
  await execa('/bin/chmod', ['-R', 'u+rwx', root], { reject: false });
  await execa('/bin/rm', ['-rf', root], { reject: false });
}

/** Starts one build under one set of limits, as often as asked. */
export class Runner {
  readonly build: Build;
  readonly limits: Limits;
  /** Its working folder is read-only, so all runs that may not fork can share it. */
  readonly program: Program;
  readonly #options: RunnerOptions;
  readonly #scratch: Scratch;
  readonly #secrets: string[];

  constructor(build: Build, limits: Limits, scratch: Scratch, secrets: string[], options: RunnerOptions = {}) {
    this.build = build;
    this.limits = limits;
    this.#options = options;
    this.#scratch = scratch;
    this.#secrets = secrets;
    const root = scratch.folder();
    // A wrapper script has to read the files that it starts.
    const wrapped = options.allowFork && build.language.id === 'executable' ? [build.source.root] : [];
    const argv = build.language.launch(build, limits);
    this.program = {
      argv: wrapped.length > 0 && build.isRunnableInPlace ? argv.with(-1, build.source.path) : argv,
      env: { ...NO_LEAK_CHECK, ...environmentFor(build.toolchain, root) },
      folder: makeWorkingFolder(root, build.source, options),
      forks: 'none',
      access: planAccess({
        broad: [...build.toolchain.folders, ...(build.runtimeFolders ?? []), ...wrapped],
        exact: [build.folder, root, ...dataFilesOf(build.source)],
        writable: [],
        secrets,
      }),
      readsProcSelf: !build.isStatic,
      mayMakeLinks: build.source.extras?.helper !== undefined,
      limits: {
        cpuMs: cutOffMs(limits.timeMs),
        wallMs: wallLimitMs(limits.timeMs),
        memoryKiB: limits.memoryMB * KB,
        // Threads get stacks of this size too, and the kernel refuses one that is larger than the machine.
        stackKiB: Math.min(limits.memoryMB * KB, totalmem() / KB / 2),
        outputBytes: limits.outputMB * MB,
        outputCountsStderr: options.outputCountsStderr,
        diskBytes: 0,
      },
    };
  }

  /** The same, but a run is stopped just past its time limit, where a figure for a near miss is not worth the wait. */
  stoppingSoon(): Runner {
    const runner = new Runner(this.build, this.limits, this.#scratch, this.#secrets, this.#options);
    runner.program.limits.cpuMs = Math.min(this.program.limits.cpuMs, JUST_PAST * this.limits.timeMs);
    return runner;
  }

  /** `changes` apply to this run alone. */
  start(slot: Starter, input: Content | Pipes, changes?: Partial<Program>): Run {
    const program = changes ? { ...this.program, ...changes } : this.program;
    if (!this.#options.allowFork) return slot.start(program, input);

    // The disk limit covers one folder, so a run that is given one to write in works inside that.
    const { access, limits } = program;
    const hasFolder = limits.diskBytes > 0;
    const root = hasFolder ? join(access.writable[0]!, 'work') : this.#scratch.folder();
    const run = slot.start(
      {
        ...program,
        env: { ...program.env, HOME: root, TMPDIR: root },
        folder: makeWorkingFolder(root, this.build.source, this.#options),
        forks: 'any',
        access: hasFolder ? access : { ...access, writable: [root, ...access.writable] },
        limits: hasFolder ? limits : { ...limits, diskBytes: SCRATCH_BYTES },
      },
      input,
    );
    return { ...run, outcome: run.outcome.finally(() => removeScratch(root)) };
  }
}

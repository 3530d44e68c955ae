// The one interface between the judge and whatever starts its programs.
import { rmSync } from 'node:fs';
import type { Content } from '../files/content.ts';
import type { Measurement } from '../model/records.ts';
import { KB } from '../model/units.ts';

/** Which new processes it may start. `marked` allows only those of maxn's own fork server. Threads are always allowed. */
export type Forks = 'none' | 'marked' | 'any';

export interface Access {
  readable: string[];
  /** Folders whose names may be listed although not all of their files may be read. */
  listable: string[];
  writable: string[];
}

/** The limits at which a run is stopped. */
export interface RunLimits {
  cpuMs: number;
  /** Time spent waiting for a core doesn't count against it. */
  wallMs: number;
  memoryKiB: number;
  stackKiB: number;
  /** For stdout and for stderr, each by itself. */
  outputBytes: number;
  /** Applies `outputBytes` to the sum of stdout and stderr. */
  outputCountsStderr?: boolean;
  /** Bounds what is kept in the first writable folder, unless it is 0. */
  diskBytes: number;
}

/** Launchers keep what they derive from a program, so use one object for all of its runs. */
export interface Program {
  /** The first is an absolute path. */
  argv: string[];
  env: Record<string, string>;
  folder: string;
  forks: Forks;
  /** It is started once and does many runs, as supervisor/warm.c describes. */
  isWarm?: boolean;
  access: Access;
  readsProcSelf: boolean;
  /** It may make symbolic links in its writable folders. Whoever reads those folders must not follow them. */
  mayMakeLinks?: boolean;
  limits: RunLimits;
}

export type Limit = 'cpu' | 'wall' | 'memory' | 'output' | 'tasks' | 'disk';

export interface Outcome extends Measurement {
  cancelled: boolean;
  exitCode: number | null;
  signal: string | null;
  /** The first limit that the run passed. */
  limit: Limit | null;
  /** Only its beginning if the output limit was passed. Call `release` when it is no longer needed. */
  stdout: Content;
  /** Its beginning and its end if it is long. */
  stderr: Buffer;
}

export interface Run<Ended = Outcome> {
  /** Rejects if the machine gave it no fair run: it could not start, hardly got a core, or met a full disk. */
  outcome: Promise<Ended>;
  cancel(): void;
  /** The process that it runs under, where there is a supervisor. */
  supervisorId?: number;
}

/** Paths of the pipes that a run gets in place of an input and a kept output. */
export interface Pipes {
  stdin: string;
  stdout: string;
}

export interface Starter {
  /** Runs are queued, and end in the order that they were started. */
  start(program: Program, input: Content | Pipes): Run;
  /** The paths of two new pipes, which last until the next call. It needs a supervisor. */
  makePipes(): Promise<[string, string]>;
}

export interface Launcher extends Starter {
  close(): void;
}

/** One warm process of a program, which is started again whenever it is lost. */
export interface WarmProcess {
  /** Runs are queued. One that loses the process, by passing a limit too, ends as cancelled. */
  start(input: Content, args: string[]): Run;
  close(): void;
}

export const MOST_WARM_ARGUMENT_BYTES = 16 * KB;

export const KEPT_BYTES = { stdout: 64 * KB, stderrHead: 16 * KB, stderrTail: 64 * KB };

export const NO_BYTES = Buffer.alloc(0);

export const CANCELLED: Outcome = {
  cancelled: true,
  exitCode: null,
  signal: null,
  limit: null,
  cpuMs: null,
  wallMs: 0,
  memoryKiB: null,
  stdout: NO_BYTES,
  stderr: NO_BYTES,
};

export function release(outcome: Outcome): void {
  if (!Buffer.isBuffer(outcome.stdout)) rmSync(outcome.stdout.path, { force: true });
}

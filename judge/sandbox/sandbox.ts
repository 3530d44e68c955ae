import type { Cache } from '../files/cache.ts';
import type { Content } from '../files/content.ts';
import { requireSpaceAfter } from '../files/disk.ts';
import { MaxnError } from '../model/errors.ts';
import type { SandboxLevel } from '../model/verdict.ts';
import { buildSupervisor, NoSupervisorError } from './build-supervisor.ts';
import {
  type Forks,
  type Launcher,
  type Outcome,
  type Program,
  release,
  type Starter,
  type WarmProcess,
} from './launcher.ts';
import type { Greeting } from './protocol.ts';
import { Scheduler } from './scheduler.ts';
import { Supervisor } from './supervisor.ts';

export interface SandboxStatus {
  level: SandboxLevel;
  /** Null where Landlock is not in use. */
  landlockVersion: number | null;
  /** Why the level is not `full`, and how to raise it. */
  shortfall: string | null;
}

/** One job slot. */
export interface Slot extends Starter {
  /** Starts a run beside the slot's own, such as the program that judges it. */
  partner: Starter;
}

type StartLauncher = (forks: Forks) => Launcher;

const ANY_LANDLOCK_VERSION = 1000;

function highestAllowed(isolate: boolean): { level: SandboxLevel; landlockVersion: number; why: string } {
  const level = process.env.MAXN_SANDBOX || 'full';
  if (level !== 'full' && level !== 'limits' && level !== 'none') {
    throw new MaxnError(`MAXN_SANDBOX is "${level}"; expected full, limits or none`);
  }
  if (level !== 'full') return { level, landlockVersion: 0, why: `MAXN_SANDBOX is ${level}; unset it` };
  if (!isolate) return { level: 'limits', landlockVersion: 0, why: '--no-sandbox was given' };
  return { level, landlockVersion: Number(process.env.MAXN_LANDLOCK_VERSION || ANY_LANDLOCK_VERSION), why: '' };
}

function whyNotIsolated({ landlockVersion, seesChildren }: Greeting): string {
  if (landlockVersion === 0) {
    return 'Landlock is off; use Linux 5.13 or later with "landlock" in its lsm= list, and let a container call it';
  }
  return seesChildren
    ? 'no seccomp filter could be installed; that needs x86-64 or arm64 and a kernel with CONFIG_SECCOMP_FILTER'
    : "a process's children can't be listed; mount /proc, on a kernel with CONFIG_PROC_CHILDREN";
}

/** Runs programs under limits in a fixed number of job slots, at the highest level that the machine offers. */
export class Sandbox {
  readonly status: SandboxStatus;
  readonly jobs: number;
  readonly #cache: Cache;
  readonly #startLauncher: StartLauncher;
  readonly #scheduler: Scheduler<Slot>;
  readonly #launchers = new Set<Launcher>();
  #closed = false;

  static async open(cache: Cache, jobs: number, isolate: boolean): Promise<Sandbox> {
    const allowed = highestAllowed(isolate);
    const portable = async (shortfall: string): Promise<Sandbox> => {
      const { PortableLauncher } = await import('./portable.ts');
      const start = (): Launcher => new PortableLauncher(cache.scratch);
      return new Sandbox(cache, jobs, { level: 'none', landlockVersion: null, shortfall }, start);
    };
    if (allowed.level === 'none') return portable(allowed.why);
    if (process.platform !== 'linux') return portable('the supervisor needs Linux; on Windows, use WSL 2');
    try {
      // MAXN_SUPERVISOR names a build of it made elsewhere, such as one with sanitizers.
      const executable = process.env.MAXN_SUPERVISOR || (await buildSupervisor(cache));
      const { landlockVersion } = allowed;
      const start = (forks: Forks): Supervisor =>
        new Supervisor({ executable, forks, landlockVersion, spillFolder: cache.scratch.folder() });
      const first = start('none');
      const greeting = await first.greeting.catch(({ message }: Error) => {
        throw new NoSupervisorError(message);
      });
      const status: SandboxStatus = greeting.isolated
        ? { level: 'full', landlockVersion: greeting.landlockVersion, shortfall: null }
        : { level: 'limits', landlockVersion: null, shortfall: allowed.why || whyNotIsolated(greeting) };
      return new Sandbox(cache, jobs, status, start, first);
    } catch (error) {
      if (error instanceof NoSupervisorError) return portable(error.message);
      throw error;
    }
  }

  private constructor(cache: Cache, jobs: number, status: SandboxStatus, start: StartLauncher, first?: Supervisor) {
    this.status = status;
    this.jobs = jobs;
    this.#cache = cache;
    this.#startLauncher = start;
    if (first) this.#launchers.add(first);
    this.#scheduler = new Scheduler(Array.from({ length: jobs }, (_, at) => this.#slot(at === 0 ? first : undefined)));
  }

  shared<T>(work: (slot: Slot) => Promise<T>): Promise<T> {
    return this.#scheduler.lend(false, work);
  }

  alone<T>(work: (slot: Slot) => Promise<T>): Promise<T> {
    return this.#scheduler.lend(true, work);
  }

  run(program: Program, input: Content): Promise<Outcome> {
    return this.shared((slot) => slot.start(program, input).outcome);
  }

  /** It gets its own supervisor, which the level `none` lacks. Callers hold a slot while it works for them. */
  openWarm(program: Program): WarmProcess {
    const supervisor = this.#newLauncher(program.forks) as Supervisor;
    const warm = { ...program, isWarm: true };
    return {
      start: (input, args) => supervisor.start(warm, input, args),
      close: () => {
        supervisor.close();
        this.#launchers.delete(supervisor);
      },
    };
  }

  /** Ends every run, and rejects the outcomes that are still pending. */
  close(): void {
    this.#closed = true;
    for (const launcher of this.#launchers) launcher.close();
  }

  #slot(first: Launcher | undefined): Slot {
    return { ...this.#starter(first), partner: this.#starter(undefined) };
  }

  #starter(first: Launcher | undefined): Starter {
    const byForking = new Map<Forks, Launcher | undefined>([['none', first]]);
    const launcherFor = (forks: Forks): Launcher => {
      const launcher = byForking.get(forks) ?? this.#newLauncher(forks);
      byForking.set(forks, launcher);
      return launcher;
    };
    return {
      start: (program, input) => {
        const run = launcherFor(program.forks).start(program, input);
        if (program.limits.diskBytes === 0) return run;
        return { ...run, outcome: run.outcome.then((outcome) => this.#unlessDiskFilled(program, outcome)) };
      },
      makePipes: () => launcherFor('none').makePipes(),
    };
  }

  /** What a program did on a full disk says nothing about the program. */
  #unlessDiskFilled({ limits }: Program, outcome: Outcome): Outcome {
    if (outcome.cancelled || outcome.limit === 'disk') return outcome;
    try {
      const stdout = Buffer.isBuffer(outcome.stdout) ? outcome.stdout : '';
      requireSpaceAfter(`${outcome.signal}\n${outcome.stderr}\n${stdout}`, this.#cache.scratch.root, limits.diskBytes);
      return outcome;
    } catch (error) {
      release(outcome);
      throw error;
    }
  }

  #newLauncher(forks: Forks): Launcher {
    if (this.#closed) throw new MaxnError('the operation was stopped');
    const launcher = this.#startLauncher(forks);
    this.#launchers.add(launcher);
    return launcher;
  }
}

// Runs a program many times without starting it each time. Only a cold run can tell that a program fails, or how long it takes.
import { bytesOf } from '../files/content.ts';
import { MaxnError } from '../model/errors.ts';
import { MB } from '../model/units.ts';
import {
  MOST_WARM_ARGUMENT_BYTES,
  type Outcome,
  type Program,
  release,
  type WarmProcess,
} from '../sandbox/launcher.ts';
import { CompileError } from './language.ts';
import type { Runner } from './runner.ts';
import type { Runtime } from './runtime.ts';

export interface WarmCall {
  input: Buffer;
  args?: string[];
}

/** A run that ended by itself, well within its limits. */
export interface WarmOutcome extends Outcome {
  stdout: Buffer;
}

/** A run gets at least this long before its process is ended, since the first one includes starting up. */
const LEAST_TIMEOUT_MS = 1000;

/** The outputs of a whole batch are held in memory. */
const LONGEST_OUTPUT = 4 * MB;

/** Warm runs are given up once this many processes are lost, and more than one for each so many runs. */
const MOST_LOSSES = { count: 4, perRuns: 20 };

async function warmProgramFor(
  { builder, sandbox }: Runtime,
  runner: Runner,
  cold: Program,
): Promise<Program | undefined> {
  if (sandbox.status.level === 'none') return undefined;
  const { build } = runner;
  const launch = await build.language.launchWarm?.(build, runner.limits, (...driver) => builder.buildOwn(...driver));
  if (!launch) return undefined;
  const { argv, forks, env, readable = [] } = launch;
  const timeoutMs = Math.max(runner.limits.timeMs / 2, LEAST_TIMEOUT_MS);
  return {
    ...cold,
    argv,
    forks,
    env: { ...cold.env, ...env },
    access: { ...cold.access, readable: [...cold.access.readable, ...readable] },
    limits: {
      ...cold.limits,
      cpuMs: timeoutMs,
      wallMs: timeoutMs,
      outputBytes: Math.min(cold.limits.outputBytes, LONGEST_OUTPUT),
    },
  };
}

function canPass({ args = [] }: WarmCall): boolean {
  return !args.some((arg) => arg.includes('\0')) && Buffer.byteLength(args.join(' ')) < MOST_WARM_ARGUMENT_BYTES;
}

/** Keeps as many warm processes of one program as are used at once. They end with the runtime. */
export class WarmPool {
  readonly #runtime: Runtime;
  readonly #runner: Runner;
  readonly #cold: Program;
  readonly #all: WarmProcess[] = [];
  /** By their number of arguments, which a compiled program can't change once it has started. */
  readonly #idle = new Map<number, WarmProcess[]>();
  #opening: Promise<Program | undefined> | undefined;
  #isClosed = false;
  #runs = 0;
  #losses = 0;

  /** `cold` is the program as it is started cold, where that is not as the runner has it. */
  constructor(runtime: Runtime, runner: Runner, cold = runner.program) {
    this.#runtime = runtime;
    this.#runner = runner;
    this.#cold = cold;
  }

  /** False once the program has turned out to need cold runs. It may build a driver, so the caller must hold no job slot. */
  async isInUse(): Promise<boolean> {
    return (await this.#open()) !== undefined && !this.#isClosed;
  }

  /** Undefined stands for a call that has to be run cold. It takes a job slot. */
  async runAll(calls: WarmCall[], signal?: AbortSignal): Promise<(WarmOutcome | undefined)[]> {
    const count = calls[0]?.args?.length ?? 0;
    const areAlike = calls.every((call) => (call.args?.length ?? 0) === count && canPass(call));
    const program = calls.length > 0 && areAlike && !this.#isClosed && (await this.#open());
    if (!program) return [];
    return this.#runtime.sandbox.shared(async () => {
      if (this.#isClosed || signal?.aborted) return [];
      const idle = this.#idle.get(count) ?? this.#idle.set(count, []).get(count)!;
      const warm = idle.pop() ?? this.#start(program, count);
      return this.#runIn(warm, calls, signal).finally(() => idle.push(warm));
    });
  }

  close(): void {
    this.#isClosed = true;
    for (const warm of this.#all.splice(0)) warm.close();
  }

  #open(): Promise<Program | undefined> {
    // A driver that can't be built here costs only speed.
    this.#opening ??= warmProgramFor(this.#runtime, this.#runner, this.#cold).catch((error) =>
      error instanceof MaxnError || error instanceof CompileError ? undefined : Promise.reject(error),
    );
    return this.#opening;
  }

  #start(program: Program, argumentCount: number): WarmProcess {
    if (this.#all.length === 0) this.#runtime.atEnd(() => this.close());
    const argv = [...program.argv, ...Array<string>(argumentCount).fill('')];
    const warm = this.#runtime.sandbox.openWarm({ ...program, argv });
    this.#all.push(warm);
    return warm;
  }

  async #runIn(warm: WarmProcess, calls: WarmCall[], signal?: AbortSignal): Promise<(WarmOutcome | undefined)[]> {
    const runs = calls.map(({ input, args = [] }) => warm.start(input, args));
    let isCancelled = false;
    const cancel = (): void => {
      isCancelled = true;
      for (const run of runs) run.cancel();
    };
    const take = (outcome: Outcome): WarmOutcome | undefined => {
      const { cancelled, limit, wallMs, stdout } = outcome;
      this.#runs++;
      if (cancelled && !isCancelled) this.#noteLoss();
      // The next runs may well hang too.
      if (limit === 'cpu' || limit === 'wall') cancel();
      const isUsable = !cancelled && !limit && wallMs <= this.#runner.limits.timeMs / 2;
      const taken = isUsable ? { ...outcome, stdout: bytesOf(stdout) } : undefined;
      release(outcome);
      return taken;
    };
    signal?.addEventListener('abort', cancel);
    const outcomes = await Promise.allSettled(runs.map(({ outcome }) => outcome.then(take)));
    signal?.removeEventListener('abort', cancel);
    // If the machine gave a run no fair chance, the cold run says so.
    if (outcomes.some(({ status }) => status === 'rejected')) this.close();
    return outcomes.map((settled) => (settled.status === 'fulfilled' ? settled.value : undefined));
  }

  #noteLoss(): void {
    if (++this.#losses >= MOST_LOSSES.count && this.#losses * MOST_LOSSES.perRuns > this.#runs) this.close();
  }
}

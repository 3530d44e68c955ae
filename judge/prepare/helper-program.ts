import { bytesOf } from '../files/content.ts';
import { InvalidInput } from '../input/model.ts';
import type { BuildOptions } from '../languages/builder.ts';
import { diagnose, diagnoseDeadThread, stderrOf } from '../languages/diagnose.ts';
import { type Build, CompileError } from '../languages/language.ts';
import { Runner } from '../languages/runner.ts';
import type { Runtime } from '../languages/runtime.ts';
import { type BuildSettings, readSolution } from '../languages/source.ts';
import { type WarmCall, WarmPool } from '../languages/warm-pool.ts';
import { MaxnError } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import { usedMs } from '../model/results.ts';
import { clip } from '../model/text.ts';
import { NO_BYTES, type Outcome, release } from '../sandbox/launcher.ts';
import { CodeError } from './errors.ts';

export type ProgramRole = 'generator' | 'validator' | 'reference' | 'checker' | 'interactor';

/** How often a generator is run with one seed, cold and then warm, to see that it behaves alike. */
const TRIAL_RUNS = 3;

/**
 * One of a problem's own programs. It is built and run in the sandbox. The methods that run it warm are for a search:
 * they give nothing for a call that went wrong in any way, and the caller then makes that call cold.
 */
export class HelperProgram {
  readonly runner: Runner;
  readonly #runtime: Runtime;
  readonly #streams: BuildSettings['streams'];
  readonly #warm: WarmPool;
  /** Whether every warm output that was compared with a cold one matched it. */
  #areAlike: Promise<boolean> | undefined;
  #seeding: Promise<'seeded' | 'varying' | undefined> | undefined;
  #longestCompared = 0;

  static async build(
    runtime: Runtime,
    role: ProgramRole,
    path: string,
    limits: Limits,
    settings: BuildSettings = {},
    options: BuildOptions = {},
  ): Promise<HelperProgram> {
    const { builder, languages, secrets } = runtime;
    try {
      const extras = { helper: role === 'validator' ? 'light' : 'working', ...settings.extras } as const;
      const program = await readSolution(languages, path, {}, { ...settings, extras });
      return new HelperProgram(runtime, await builder.build(program, secrets, options), limits, settings.streams);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const lines = error.message.split('\n');
      throw new MaxnError(
        `the ${role} ${path} doesn't compile: ${clip(error.advice ?? lines.find((line) => /error/i.test(line)) ?? lines[0]!, 300)}`,
        { cause: error },
      );
    }
  }

  private constructor(runtime: Runtime, build: Build, limits: Limits, streams: BuildSettings['streams']) {
    this.#runtime = runtime;
    this.#streams = streams;
    const allowFork = build.language.id === 'executable' && build.source.text !== '';
    this.runner = new Runner(build, limits, runtime.cache.scratch, runtime.secrets, { ...streams, allowFork });
    this.#warm = new WarmPool(runtime, this.runner);
  }

  /** The same build under other limits. */
  within(limits: Limits): HelperProgram {
    return new HelperProgram(this.#runtime, this.runner.build, limits, this.#streams);
  }

  /** The time that it takes alone on the machine, however it ends. */
  async timeOn(input: Buffer): Promise<number> {
    const outcome = await this.#runtime.sandbox.alone((slot) => this.runner.start(slot, input).outcome);
    release(outcome);
    return usedMs(outcome);
  }

  /** Its stdout. Throws CodeError. */
  async run(input: Buffer, args: string[] = []): Promise<Buffer> {
    const outcome = await this.#start(input, args);
    try {
      await this.#requireSuccess(outcome);
      return bytesOf(outcome.stdout);
    } finally {
      release(outcome);
    }
  }

  /** Its stdout, whatever its exit status. Undefined if it met a limit. */
  async outputOn(input: Buffer, args: string[] = []): Promise<{ stdout: Buffer | undefined; usedMs: number }> {
    const outcome = await this.#start(input, args);
    const stdout = outcome.limit ? undefined : bytesOf(outcome.stdout);
    release(outcome);
    return { stdout, usedMs: usedMs(outcome) };
  }

  /** Runs it as a validator. Throws InvalidInput or CodeError. */
  async validate(input: Buffer, validStatuses: number[], args: string[] = []): Promise<void> {
    const outcome = await this.#start(input, args);
    release(outcome);
    if (outcome.limit) return this.#requireSuccess(outcome);
    if (this.#endedWith(validStatuses, outcome)) return;
    // A failed assertion is how many validators say no, so a crash means that the input is invalid too.
    throw new InvalidInput(
      `the validator ${this.runner.build.source.name} refuses it, or is itself broken${await this.#errorMessage(outcome)}`,
    );
  }

  /** What it prints for each input. Its first such output is compared with a cold run's. */
  async answerWarm(inputs: Buffer[]): Promise<(Buffer | undefined)[]> {
    const outputs = await this.#runWarm(inputs.map((input) => ({ input })));
    const first = outputs.findIndex(Boolean);
    if (first < 0) return [];
    if (!this.#areAlike) this.#compare(outputs[first]!, inputs[first]!);
    return (await this.#areAlike) ? outputs : [];
  }

  /** What it prints for each list of arguments. */
  async generateWarm(argumentLists: string[][]): Promise<(Buffer | undefined)[]> {
    if (argumentLists.length === 0) return [];
    this.#seeding ??= this.#trySeeding(argumentLists[0]!);
    const seeding = await this.#seeding;
    if (!seeding) return [];
    const outputs = await this.#runWarm(argumentLists.map((args) => ({ input: NO_BYTES, args })));
    // A small input may not show a difference, as in the order of a JVM's hash set. So ever longer ones are compared.
    const lengths = outputs.map((output) => output?.length ?? 0);
    const longest = lengths.indexOf(Math.max(...lengths));
    if (seeding === 'seeded' && lengths[longest]! > 2 * this.#longestCompared) {
      this.#longestCompared = lengths[longest]!;
      this.#compare(outputs[longest]!, NO_BYTES, argumentLists[longest]);
    }
    return (await this.#areAlike) === false ? [] : outputs;
  }

  /** As `outputOn`, for each input. */
  async outputsWarm(inputs: Buffer[], args?: string[]): Promise<({ stdout: Buffer; usedMs: number } | undefined)[]> {
    const outcomes = await this.#warm.runAll(inputs.map((input) => ({ input, args })));
    return outcomes.map((outcome) => outcome && { stdout: outcome.stdout, usedMs: usedMs(outcome) });
  }

  /** True for each input that it accepts. */
  async validateWarm(inputs: Buffer[], validStatuses: number[], args: string[] = []): Promise<boolean[]> {
    const outcomes = await this.#warm.runAll(inputs.map((input) => ({ input, args })));
    return outcomes.map((outcome) => outcome !== undefined && this.#endedWith(validStatuses, outcome));
  }

  /** For a program whose warm runs have turned out to differ from cold ones. */
  stopWarmRuns(): void {
    this.#warm.close();
  }

  /** Forks share their addresses and whatever a library drew as it loaded, so a generator seeded by those wouldn't vary. */
  async #trySeeding(args: string[]): Promise<'seeded' | 'varying' | undefined> {
    if (!(await this.#warm.isInUse())) return undefined;
    const calls = Array.from({ length: TRIAL_RUNS }, () => ({ input: NO_BYTES, args }));
    const runCold = async ({ input }: WarmCall): Promise<Buffer | undefined> =>
      (await this.outputOn(input, args)).stdout;
    const [warm, ...cold] = await Promise.all([this.#runWarm(calls), ...calls.map(runCold)]);
    const areAll = (outputs: typeof cold, like: Buffer | undefined): boolean =>
      outputs.every((output) => output === like || (like && output?.equals(like)));
    const isSeeded = areAll(cold, cold[0]);
    this.#longestCompared = cold[0]?.length ?? 0;
    if (isSeeded && areAll(warm, cold[0])) return 'seeded';
    if (!isSeeded && !areAll(warm, warm[0])) return 'varying';
    return void this.stopWarmRuns();
  }

  #compare(warmOutput: Buffer, input: Buffer, args?: string[]): void {
    this.#areAlike = Promise.all([this.#areAlike, this.outputOn(input, args)]).then(([soFar = true, { stdout }]) => {
      const areAlike = soFar && stdout?.equals(warmOutput) === true;
      if (!areAlike) this.stopWarmRuns();
      return areAlike;
    });
  }

  async #runWarm(calls: WarmCall[]): Promise<(Buffer | undefined)[]> {
    const outcomes = await this.#warm.runAll(calls);
    return outcomes.map((outcome) => (outcome && this.#endedWith([0], outcome) ? outcome.stdout : undefined));
  }

  #endedWith(statuses: number[], outcome: Outcome): boolean {
    return (
      outcome.exitCode !== null && statuses.includes(outcome.exitCode) && !diagnoseDeadThread(outcome, this.runner)
    );
  }

  #start(input: Buffer, args: string[]): Promise<Outcome> {
    const changes = args.length > 0 ? { argv: [...this.runner.program.argv, ...args] } : undefined;
    return this.#runtime.sandbox.shared((slot) => this.runner.start(slot, input, changes).outcome);
  }

  async #requireSuccess(outcome: Outcome): Promise<void> {
    const failure = diagnose(outcome, this.runner) ?? diagnoseDeadThread(outcome, this.runner);
    if (failure)
      throw new CodeError(`failed: ${failure.details.reason}${await this.#errorMessage(outcome)}`, failure.verdict);
  }

  async #errorMessage(outcome: Outcome): Promise<string> {
    const { build } = this.runner;
    const crash = await build.language.findCrash?.(outcome.stderr.toString(), build);
    const detail = crash ?? stderrOf(outcome, this.runner).trim().split('\n').at(-1);
    return detail ? `: ${clip(detail, 300)}` : '';
  }
}

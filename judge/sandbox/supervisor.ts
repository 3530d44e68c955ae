import { spawn } from 'node:child_process';
import type { Duplex, Writable } from 'node:stream';
import type { Content } from '../files/content.ts';
import { WriteError } from '../files/disk.ts';
import { describeErrorCode, errorCode, MaxnError } from '../model/errors.ts';
import { MB } from '../model/units.ts';
import {
  type Forks,
  type Launcher,
  NO_BYTES,
  type Outcome,
  type Pipes,
  type Program,
  type Run,
  release,
} from './launcher.ts';
import {
  decodeGreeting,
  decodeReply,
  encodeProgram,
  encodeRun,
  GREETING_BYTES,
  type Greeting,
  PIPES_REQUEST,
  pipesOf,
  type Reply,
} from './protocol.ts';
import { starvedError } from './run-clock.ts';

export interface SupervisorOptions {
  executable: string;
  /** Its system call filter is installed once, so a supervisor serves only one kind of program. */
  forks: Forks;
  /** The highest version to use; 0 turns isolation off. */
  landlockVersion: number;
  spillFolder: string;
}

interface Waiting<T> {
  resolve(value: T): void;
  reject(error: Error): void;
}

/** The judge's end of one supervisor process. */
export class Supervisor implements Launcher {
  readonly greeting: Promise<Greeting>;
  readonly #id: number;
  readonly #spillFolder: string;
  readonly #requests: Writable;
  readonly #cancellations: Writable;
  readonly #runs: (Waiting<Outcome> & { program?: Program })[] = [];
  #awaitingGreeting: Waiting<Greeting> | undefined;
  #unsent: Buffer[] = [];
  #unread: Buffer = NO_BYTES;
  #program: Program | undefined;
  #lastId = 0;
  #error: Error | undefined;

  constructor({ executable, forks, landlockVersion, spillFolder }: SupervisorOptions) {
    // It is never killed: it ends its programs first when its pipe hangs up.
    const subprocess = spawn(executable, [forks, String(landlockVersion), spillFolder], {
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      env: { ASAN_OPTIONS: 'detect_leaks=0' },
    });
    this.#id = subprocess.pid!;
    this.#spillFolder = spillFolder;
    this.#requests = subprocess.stdin;
    this.#cancellations = subprocess.stdio[3] as Duplex;
    this.greeting = new Promise((resolve, reject) => {
      this.#awaitingGreeting = { resolve, reject };
    });
    this.greeting.catch(() => {});
    subprocess.stdout.on('data', (bytes: Buffer) => this.#receive(bytes));
    let stderr = '';
    subprocess.stderr.on('data', (bytes: Buffer) => (stderr += bytes));
    const stopped = (cause: string): void => this.#fail(new MaxnError(`the supervisor stopped: ${cause}`));
    subprocess.on('error', (error) => stopped(describeErrorCode(errorCode(error) ?? error.message)));
    subprocess.on('close', (status, signal) => stopped(stderr.trim() || signal || `status ${status}`));
    // A write fails only once it has stopped, and `close` tells why.
    for (const stream of [this.#requests, this.#cancellations]) stream.on('error', () => {});
  }

  start(program: Program, input: Content | Pipes, warmArgs: string[] = []): Run {
    if (this.#error) return { outcome: Promise.reject(this.#error), cancel: () => {} };
    const id = ++this.#lastId;
    if (program !== this.#program) this.#request(encodeProgram(program));
    this.#program = program;
    this.#request(...encodeRun(id, input, warmArgs));
    return {
      outcome: new Promise((resolve, reject) => this.#runs.push({ resolve, reject, program })),
      cancel: () => this.#cancel(id),
      supervisorId: this.#id,
    };
  }

  async makePipes(): Promise<[string, string]> {
    if (this.#error) throw this.#error;
    this.#lastId++;
    this.#request(PIPES_REQUEST);
    await new Promise((resolve, reject) => this.#runs.push({ resolve, reject }));
    return pipesOf(this.#id);
  }

  close(): void {
    this.#fail(new MaxnError('the operation was stopped'));
    this.#requests.destroy();
  }

  /** Requests made in one turn of the event loop go out in one write, unless joining them would copy much. */
  #request(...parts: Buffer[]): void {
    if (this.#unsent.length === 0) process.nextTick(() => this.#send());
    this.#unsent.push(...parts);
  }

  #send(): void {
    const parts = this.#unsent.some(({ length }) => length > MB) ? this.#unsent : [Buffer.concat(this.#unsent)];
    if (!this.#error) for (const part of parts) this.#requests.write(part);
    this.#unsent = [];
  }

  #cancel(id: number): void {
    if (id <= this.#lastId - this.#runs.length) return;
    const message = Buffer.allocUnsafe(4);
    message.writeUInt32LE(id);
    this.#cancellations.write(message);
  }

  #receive(bytes: Buffer): void {
    this.#unread = this.#unread.length === 0 ? bytes : Buffer.concat([this.#unread, bytes]);
    if (this.#awaitingGreeting) {
      if (this.#unread.length < GREETING_BYTES) return;
      this.#awaitingGreeting.resolve(decodeGreeting(this.#unread));
      this.#awaitingGreeting = undefined;
      this.#unread = this.#unread.subarray(GREETING_BYTES);
    }
    for (;;) {
      const reply = decodeReply(this.#unread, this.#spillFolder);
      if (!reply) return;
      this.#unread = this.#unread.subarray(reply.size);
      const run = this.#runs.shift();
      const error = this.#errorIn(reply, run?.program?.argv[0] ?? 'a program');
      if (error) release(reply.outcome);
      if (error) run?.reject(error);
      else run?.resolve(reply.outcome);
    }
  }

  #errorIn({ startError, saveError, starved, outcome }: Reply, command: string): MaxnError | undefined {
    if (startError) return new MaxnError(`can't start ${command}: ${describeErrorCode(startError)}`);
    if (saveError) return new WriteError(this.#spillFolder, saveError);
    return starved ? starvedError(outcome.wallMs) : undefined;
  }

  #fail(error: Error): void {
    this.#error ??= error;
    this.#awaitingGreeting?.reject(error);
    for (const run of this.#runs.splice(0)) run.reject(error);
  }
}

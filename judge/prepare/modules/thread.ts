import type { Worker } from 'node:worker_threads';
import { asset } from '../../files/places.ts';
import { findSourceLine } from '../../files/source-map.ts';
import { InvalidInput } from '../../input/model.ts';
import { errorCode } from '../../model/errors.ts';
import { clip } from '../../model/text.ts';
import { formatMs } from '../../model/units.ts';
import type { Verdict } from '../../model/verdict.ts';
import { type Activity, activityOfOwnThread, everyTick, ownTimeMs } from '../../sandbox/activity.ts';
import { CodeError } from '../errors.ts';
import type { Call, Calls, Message, Reply, WorkerSetup } from './worker.ts';

type Returned<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

interface Pending {
  call: Call;
  limitMs: number;
  usedMs: number;
  settle(reply: Reply | CodeError): void;
}

const STARTING: Activity = { state: 'running', mark: '', cpuMs: 0 };

/**
 * The judge's end of the thread that runs a problem's modules. The thread starts at the first call.
 * A call's limit is on its CPU time and its sleep, so a busy machine doesn't use it up.
 */
export class ModuleThread {
  readonly #setup: WorkerSetup;
  readonly #limitMs: number;
  readonly #onFileRead: (path: string) => void;
  readonly #pending: Pending[] = [];
  #worker: Worker | undefined;
  /** The worker writes its id in the kernel here, or -1 if it has none. */
  #threadId: Int32Array = new Int32Array(1);
  #previous: Activity | undefined;
  #stopTicking: (() => void) | undefined;
  #closed = false;

  constructor(setup: WorkerSetup, limitMs: number, onFileRead: (path: string) => void) {
    this.#onFileRead = onFileRead;
    this.#setup = setup;
    this.#limitMs = limitMs;
  }

  /** Throws InvalidInput or CodeError. */
  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): Promise<Returned<Name>> {
    return this.callWithin(this.#limitMs, name, ...values);
  }

  async callWithin<Name extends keyof Calls>(
    limitMs: number,
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Returned<Name>> {
    if (this.#closed) throw new CodeError('was stopped');
    const reply = await new Promise<Reply | CodeError>((settle) => {
      this.#pending.push({ call: { name, values }, limitMs, usedMs: 0, settle });
      this.#post({ name, values });
    });
    if (reply instanceof CodeError) throw reply;
    if ('value' in reply) return reply.value as Returned<Name>;
    if ('invalid' in reply) throw new InvalidInput(reply.invalid);
    throw new CodeError(`threw ${clip(reply.thrown, 300)}${await this.#placeOf(reply.stack)}`, 'RE');
  }

  activity(): Activity {
    const id = Atomics.load(this.#threadId, 0);
    return id === 0 ? STARTING : activityOfOwnThread(id);
  }

  /** Fails the call that is under way. The others go to a new thread. */
  interrupt(how: string, verdict: Verdict = 'RE'): void {
    this.#endWorker();
    this.#pending.shift()?.settle(new CodeError(how, verdict));
    for (const { call } of this.#pending) this.#post(call);
  }

  close(): void {
    this.#closed = true;
    this.#endWorker();
    for (const { settle } of this.#pending.splice(0)) settle(new CodeError('was stopped'));
  }

  #post(call: Call): void {
    this.#worker ??= this.#startWorker();
    this.#stopTicking ??= everyTick((elapsedMs) => this.#tick(elapsedMs));
    this.#worker.postMessage(call);
  }

  #tick(elapsedMs: number): void {
    const [current] = this.#pending;
    if (!current) {
      this.#stopClock();
      return;
    }
    const activity = this.activity();
    current.usedMs += ownTimeMs(this.#previous, activity, elapsedMs);
    this.#previous = activity;
    if (current.usedMs > current.limitMs) this.interrupt(`did not finish within ${formatMs(current.limitMs)}`, 'TLE');
  }

  #stopClock(): void {
    this.#stopTicking?.();
    [this.#stopTicking, this.#previous] = [undefined, undefined];
  }

  #startWorker(): Worker {
    this.#threadId = new Int32Array(new SharedArrayBuffer(4));
    // Most gradings find their tests in the cache, and never start a thread.
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    const worker = new Worker(asset('problem-worker.js'), {
      workerData: { setup: this.#setup, threadId: this.#threadId },
      execArgv: [],
      // An interactor's pipes are closed by their sockets, and Node would close those numbers a second time.
      trackUnmanagedFds: !this.#setup.jury,
      // What the code prints is dropped, or it would end up in the judge's own output.
      stdout: true,
      stderr: true,
      resourceLimits: { stackSizeMb: 256, maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 24 },
    });
    worker.stdout.resume();
    worker.stderr.resume();
    const fail = (how: string): void => {
      if (worker === this.#worker) this.interrupt(how);
    };
    worker.on('message', ({ reply, filesRead }: Message) => {
      if (worker !== this.#worker) return;
      for (const path of filesRead) this.#onFileRead(path);
      this.#pending.shift()?.settle(reply);
    });
    worker.on('error', (error) =>
      fail(errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? 'ran out of memory' : `threw ${error}`),
    );
    worker.on('exit', (status) => fail(`called process.exit(${status})`));
    return worker;
  }

  #endWorker(): void {
    this.#stopClock();
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #placeOf(stack: string): Promise<string> {
    const { generators, reference, validator, jury } = this.#setup;
    for (const bundle of [generators, reference, validator, jury]) {
      const place = bundle && (await findSourceLine(stack, bundle));
      if (place) return ` at ${place.file}:${place.line}`;
    }
    return '';
  }
}

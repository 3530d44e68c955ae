// Server-sent events about one task. Each stream tells all from the start, so a client that reconnects misses nothing.
import type { Context } from 'hono';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';
import type { StatusEvent } from '../api.ts';
import type { Desk } from '../desk.ts';
import type { Progress } from '../task.ts';
import type { Env } from './context.ts';
import { Refusal } from './refusal.ts';

/** The place in the queue is looked up this often, and a comment keeps proxies from hanging up. */
const LOOK_AGAIN_MS = 2000;

const event = (name: string, data: unknown): string => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

function statusEventOf({ submissions }: Desk, key: string, progress: Progress | undefined): StatusEvent {
  if (progress) return { status: 'running', ahead: null, activity: progress.activity, total: progress.total };
  return { status: 'queued', ahead: submissions.countUnfinished(key), activity: null, total: null };
}

export class EventStreams {
  readonly #desk: Desk;
  readonly #mostForEach: number;
  readonly #open = new Map<string, number>();

  constructor(desk: Desk, mostForEach: number) {
    this.#desk = desk;
    this.#mostForEach = mostForEach;
  }

  /** `status` and `test` events, and at last `done` with what `view` gives. */
  respond(context: Context<Env>, key: string, view: () => unknown): Response {
    const caller = context.get('caller').key;
    if ((this.#open.get(caller) ?? 0) >= this.#mostForEach)
      throw new Refusal('too-fast', `too many open event streams: the limit is ${this.#mostForEach}`, LOOK_AGAIN_MS);
    const count = (change: number): void => void this.#open.set(caller, (this.#open.get(caller) ?? 0) + change);
    count(1);
    context.header('X-Accel-Buffering', 'no');
    return streamSSE(context, (stream) => this.#follow(stream, key, view).finally(() => count(-1)));
  }

  async #follow(stream: SSEStreamingApi, key: string, view: () => unknown): Promise<void> {
    const desk = this.#desk;
    let told: { status: string; attempt: Progress | undefined; tests: number } = {
      status: '',
      attempt: undefined,
      tests: 0,
    };
    while (!stream.aborted) {
      const attempt = desk.progressOf(key);
      if (!attempt && desk.submissions.resultOf(key) !== null) return void (await stream.write(event('done', view())));
      const changed = this.#nextChange(key);
      const status = event('status', statusEventOf(desk, key, attempt));
      const isSame = attempt === told.attempt;
      const tests = (attempt?.tests.slice(isSame ? told.tests : 0) ?? []).map((test) => event('test', test));
      const news = [...(isSame && status === told.status ? [] : [status]), ...tests].join('');
      told = { status, attempt, tests: attempt?.tests.length ?? 0 };
      await stream.write(news || ':\n\n');
      await changed;
    }
  }

  #nextChange(key: string): Promise<void> {
    return new Promise((changed) => {
      const wake = (): void => {
        stopWatching();
        clearTimeout(timer);
        changed();
      };
      const stopWatching = this.#desk.watch(key, wake);
      const timer = setTimeout(wake, LOOK_AGAIN_MS).unref();
    });
  }
}

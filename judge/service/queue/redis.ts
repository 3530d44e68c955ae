// What the server and the workers agree on, and how each reaches Redis.
import { Redis } from 'ioredis';
import { causeOf, MaxnError } from '../../model/errors.ts';
import type { Task } from '../task.ts';

/** The version of `Order` is in the name, so that a release which changes it takes no older worker's jobs. */
export const QUEUE_NAME = 'maxn-v1';

/** A job's data. Of the problem it has only the id and the hash. */
export interface Order {
  task: Task;
  fingerprint: string;
  /** Why each worker that has refused it did, by the worker's name, and when the first one did. */
  refusals?: { sinceMs: number; reasons: Record<string, string> };
}

export interface Link {
  redis: Redis;
  /** Takes the errors of whatever uses the connection. An outage is told of once, and not at every retry. */
  onError(error: unknown): void;
}

const CONNECT_MS = 5000;
const LONGEST_PAUSE_MS = 1000;

/** Without its password. */
export function describeQueue(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !['redis:', 'rediss:'].includes(parsed.protocol))
    throw new MaxnError('--queue: expected an address such as redis://localhost:6379, or rediss:// for TLS');
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

/** Rejects if Redis can't be reached now. After that it reconnects for ever, and commands wait meanwhile. */
export async function connect(url: string, warn: (message: string) => void): Promise<Link> {
  const name = describeQueue(url);
  const redis = new Redis(url, {
    connectTimeout: CONNECT_MS,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, LONGEST_PAUSE_MS),
  });
  await new Promise((ready, failed) => {
    redis.once('ready', ready).on('error', failed);
    setTimeout(() => failed(new Error('it does not answer')), CONNECT_MS).unref();
  }).catch((error) => {
    redis.disconnect();
    const cause = causeOf(error.errors?.[0] ?? error);
    const advice = 'it needs a password, as in redis://:PASSWORD@host:6379';
    throw new MaxnError(`can't reach the queue ${name}: ${cause.startsWith('NOAUTH') ? advice : cause}`);
  });

  let isOut = false;
  let lastTold = '';
  const onError = (error: unknown): void => {
    const message = `the queue ${name}: ${causeOf(error)}`;
    if (!isOut && redis.status === 'ready' && message !== lastTold) warn(message);
    lastTold = message;
  };
  redis.on('reconnecting', () => {
    if (!isOut) warn(`lost the queue ${name}; nothing is dropped while it is away`);
    isOut = true;
  });
  redis.on('ready', () => {
    if (isOut) warn(`the queue ${name} is back`);
    isOut = false;
  });
  return { redis, onError };
}

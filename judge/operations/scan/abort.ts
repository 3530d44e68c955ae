import { setImmediate } from 'node:timers/promises';

/**
 * Rejects if the operation is aborted, so that a result which the abort may have spoilt is not kept.
 * Ctrl-C reaches tools such as esbuild too, and their end can be seen a turn of the event loop before the signal.
 */
export async function requireNotAborted(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

/** Rejects at the abort, without waiting for work that may be slow to notice it. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}

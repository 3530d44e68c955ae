import { type Outcome, type Run, release } from './launcher.ts';
import type { Sandbox, Slot } from './sandbox.ts';

export interface Batch<Ended extends Outcome> {
  count: number;
  start(slot: Slot, index: number): Run<Ended>;
  /** Returns true to have the runs after this one dropped. Runs before it still end and are reported. */
  finish(index: number, outcome: Ended): boolean;
  /** Drops every run that has not been reported. */
  signal?: AbortSignal;
}

/** Runs this short cost less than a round trip to the judge, so many are queued ahead. */
const QUICK_MS = 5;
const MOST_QUEUED = 64;

/** Runs a numbered batch on all the job slots, lowest numbers first. */
export async function runBatch<Ended extends Outcome>(sandbox: Sandbox, batch: Batch<Ended>): Promise<void> {
  const underWay = new Map<number, Run<Ended>>();
  let next = 0;
  let end = batch.signal?.aborted ? 0 : batch.count;

  const dropFrom = (first: number): void => {
    end = Math.min(end, first);
    for (const [index, run] of underWay) if (index >= end) run.cancel();
  };

  const lane = async (slot: Slot): Promise<void> => {
    const queue: number[] = [];
    let depth = 1;
    try {
      for (;;) {
        // Towards the end, a long queue in one slot would leave the others idle.
        const share = sandbox.jobs === 1 ? depth : Math.min(depth, (end - next) / (2 * sandbox.jobs));
        for (; queue.length < share && next < end; next++) {
          underWay.set(next, batch.start(slot, next));
          queue.push(next);
        }
        const index = queue.shift();
        if (index === undefined) return;
        const outcome = await underWay.get(index)!.outcome;
        underWay.delete(index);
        if (index < end && batch.finish(index, outcome)) dropFrom(index + 1);
        release(outcome);
        depth = outcome.wallMs < QUICK_MS ? Math.min(2 * depth, MOST_QUEUED) : Math.ceil(depth / 4);
      }
    } catch (error) {
      dropFrom(0);
      await Promise.allSettled(queue.map((index) => underWay.get(index)?.outcome));
      throw error;
    }
  };

  const dropAll = (): void => dropFrom(0);
  batch.signal?.addEventListener('abort', dropAll);
  const lanes = Array.from({ length: Math.min(sandbox.jobs, batch.count) }, () => sandbox.shared(lane));
  await Promise.all(lanes).finally(() => batch.signal?.removeEventListener('abort', dropAll));
}

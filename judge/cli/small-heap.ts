import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { JobEvent } from '../model/events.ts';

/** Runs that wait in a queue outlive the young generation, and only a full collection frees them. One takes a few ms. */
const TESTS_PER_COLLECTION = 2000;

/** V8 would let its heap grow by tens of MB over many tests, to no gain for work this light. Give the result every event. */
export function keepHeapSmall(): (event: JobEvent) => void {
  setFlagsFromString('--semi-space-growth-factor=1');
  return (event) => {
    if (
      event.type !== 'progress' ||
      (event.done ?? 0) % TESTS_PER_COLLECTION !== 1 ||
      event.total! < TESTS_PER_COLLECTION
    )
      return;
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
  };
}

// Works through numbered inputs on all the job slots. The lowest number that fails wins, so --jobs changes only the speed.
import type { MaxnError } from '../model/errors.ts';
import type { Case, ValidInput } from '../prepare/test.ts';
import type { Draw } from '../problem/recipe.ts';
import type { CaseMaker } from './case-maker.ts';
import type { CaseRunner, FailedCase } from './case-runner.ts';

export interface Search {
  maker: CaseMaker;
  caseRunner: CaseRunner;
  jobs: number;
  count: number;
  drawAt(i: number): Draw;
  /** After this time on the performance clock, no more inputs are drawn. The first, and those under way, still count. */
  deadlineMs?: number;
  signal: AbortSignal;
  /** Inputs that it refuses are not run. */
  isWanted?(made: ValidInput): boolean;
  counts?(failed: FailedCase): boolean;
  /** Gets the cases that passed, in no particular order. */
  onPassed?(cases: Case[]): void;
}

/** A chunk of inputs is made and run in one go. It is sized to take about this long. */
const CHUNK_MS = 60;
const LARGEST_CHUNK = 256;

/** Throws the problem's error if that comes before any failure. `at` is the failing input's number. */
export async function search(plan: Search): Promise<{ at: number; failed: FailedCase } | undefined> {
  const { maker, caseRunner, signal, isWanted, deadlineMs = Number.POSITIVE_INFINITY } = plan;
  const underWay = new Map<number, AbortController>();
  let first: { at: number; failed?: FailedCase; error?: MaxnError } | undefined;
  let next = 0;
  let isOver = false;
  let settle = (): void => {};

  const note = (event: NonNullable<typeof first>): void => {
    if (first && first.at < event.at) return;
    first = event;
    for (const [start, controller] of underWay) if (start > event.at) controller.abort();
  };

  const runChunk = async (start: number, size: number, stop: AbortSignal): Promise<void> => {
    const { cases, error } = await maker.make(
      Array.from({ length: size }, (_, at) => plan.drawAt(start + at)),
      isWanted,
    );
    const run = cases.flatMap((one) => (one && (isWanted?.(one) ?? true) ? one : []));
    const { passed, failed } = await caseRunner.run(run, stop, plan.counts);
    if (failed) note({ at: start + cases.indexOf(run[passed]!), failed });
    else if (error && !stop.aborted) note({ at: start + cases.length, error });
    if (!isOver) plan.onPassed?.(run.slice(0, passed));
  };

  const lane = async (): Promise<void> => {
    for (
      let size = 1;
      !first && !isOver && !signal.aborted && next < plan.count && (next === 0 || performance.now() < deadlineMs);
    ) {
      const [start, startedMs, controller] = [next, performance.now(), new AbortController()];
      // Towards the end, a long chunk in one slot would leave the others idle.
      const taken = Math.min(size, Math.ceil((plan.count - start) / (2 * plan.jobs)));
      next += taken;
      underWay.set(start, controller);
      await runChunk(start, taken, controller.signal);
      underWay.delete(start);
      // Later chunks may be stuck in a slow generator, and nothing that they find matters.
      if (first && [...underWay.keys()].every((other) => other > first!.at)) settle();
      size = Math.max(
        1,
        Math.min(2 * taken, LARGEST_CHUNK, Math.floor((taken * 2 * CHUNK_MS) / (performance.now() - startedMs))),
      );
    }
  };

  const stopAll = (): void => {
    for (const controller of underWay.values()) controller.abort();
    settle();
  };
  signal.addEventListener('abort', stopAll);
  try {
    await new Promise<void>((resolve, reject) => {
      settle = resolve;
      // Two lanes for each slot, so that the next chunk is being made while one runs.
      Promise.all(Array.from({ length: 2 * plan.jobs }, lane)).then(settle, reject);
    });
  } finally {
    isOver = true;
    signal.removeEventListener('abort', stopAll);
    stopAll();
  }
  if (first?.error) throw first.error;
  return first?.failed && { at: first.at, failed: first.failed };
}

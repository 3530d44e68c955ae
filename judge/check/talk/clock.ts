import type { Activity } from '../../sandbox/activity.ts';

export const TICK_MS = 50;

/** Decides, tick by tick, whose doing it is that time passes while nothing runs. */
export class TalkClock {
  /** Spent by the solution asleep, or waiting for an interactor that waits for it. */
  solutionIdleMs = 0;
  interactorAsleepMs = 0;
  /** What the solution was doing at the last tick that counted against it. */
  lastIdleState: Activity['state'] = 'absent';
  #previousMs = performance.now();
  #previousMark: string | undefined;

  tick(solution: Activity, interactor: Activity): void {
    const nowMs = performance.now();
    // One look says little about a long gap, as when the judge was suspended.
    const elapsedMs = Math.min(nowMs - this.#previousMs, 4 * TICK_MS);
    const isWaiting = ({ state }: Activity): boolean => state === 'reading' || state === 'writing';
    // In a quick exchange each can be caught waiting, so it has to be the same wait as at the last tick.
    const isStuck = isWaiting(solution) && isWaiting(interactor) && interactor.mark === this.#previousMark;
    const isAlone = isWaiting(solution) && interactor.state === 'absent';
    if (isStuck || isAlone || solution.state === 'sleeping') {
      this.solutionIdleMs += elapsedMs;
      this.lastIdleState = isStuck ? solution.state : 'sleeping';
    }
    if (interactor.state === 'sleeping') this.interactorAsleepMs += elapsedMs;
    [this.#previousMs, this.#previousMark] = [nowMs, interactor.mark];
  }
}

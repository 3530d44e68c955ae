// The queue of a server that grades by itself. The database is all of its state.
import { setTimeout } from 'node:timers/promises';
import { causeOf } from '../../model/errors.ts';
import type { Desk } from '../desk.ts';
import type { Grader } from '../grading/grader.ts';
import type { Ending } from '../task.ts';
import type { FingerprintOf, TaskQueue } from './queue.ts';

const RETRY_MS = 2000;

export class LocalQueue implements TaskQueue {
  readonly #desk: Desk;
  readonly #grader: Grader;
  readonly #fingerprintOf: FingerprintOf;
  readonly #underWay = new Map<string, Promise<void>>();
  #isClosed = false;

  constructor(desk: Desk, grader: Grader, fingerprintOf: FingerprintOf) {
    this.#desk = desk;
    this.#grader = grader;
    this.#fingerprintOf = fingerprintOf;
    this.offer();
  }

  offer(): void {
    const { width } = this.#grader;
    if (this.#isClosed || this.#underWay.size === width) return;
    const waiting = this.#desk.submissions.unfinishedKeys(width).filter((key) => !this.#underWay.has(key));
    for (const key of waiting.slice(0, width - this.#underWay.size)) this.#underWay.set(key, this.#see(key));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#grader.close();
    await Promise.all(this.#underWay.values());
  }

  async #see(key: string): Promise<void> {
    try {
      const ending = await this.#perform(key);
      // A refusal here means that the problem was edited just now, and the next attempt finds it settled.
      if (ending && 'refusal' in ending) await setTimeout(RETRY_MS);
      else if (ending) await this.#desk.finish(key, ending);
    } catch (error) {
      this.#desk.warn(`can't record the work on ${key}, so it will be done again: ${causeOf(error)}`);
      await setTimeout(RETRY_MS);
    }
    this.#desk.noteWaiting(key);
    this.#underWay.delete(key);
    this.offer();
  }

  async #perform(key: string): Promise<Ending | undefined> {
    const { submissions } = this.#desk;
    const task = submissions.taskOf(key)!;
    const fingerprint = await this.#fingerprintOf(task.problem).catch((error): Ending => ({ fault: causeOf(error) }));
    if (typeof fingerprint !== 'string') return fingerprint;
    return this.#grader.perform({
      task,
      fingerprint,
      countAttempts: (change) => submissions.countAttempts(key, change),
      tell: (progress) => this.#desk.noteProgress(key, progress),
    });
  }
}

// The queue of a server that grades by itself. The database is all of its state.
import type { Language } from '../../languages/language.ts';
import { causeOf } from '../../model/errors.ts';
import type { Desk } from '../desk.ts';
import type { Grader } from '../grading/grader.ts';
import type { Ending } from '../task.ts';
import type { TaskQueue } from './queue.ts';

const RETRY_MS = 2000;

export class LocalQueue implements TaskQueue {
  readonly #desk: Desk;
  readonly #grader: Grader;
  readonly #underWay = new Map<string, Promise<void>>();
  /** Tasks that could not be done just now. They hold up no others. */
  readonly #resting = new Set<string>();
  readonly #installed = new Map<Language, Promise<boolean>>();
  #isClosed = false;

  constructor(desk: Desk, grader: Grader) {
    this.#desk = desk;
    this.#grader = grader;
    this.offer();
  }

  offer(): void {
    const room = this.#grader.width - this.#underWay.size;
    if (this.#isClosed || room === 0) return;
    const keys = this.#desk.submissions.unfinishedKeys(this.#grader.width + this.#resting.size);
    const waiting = keys.filter((key) => !this.#underWay.has(key) && !this.#resting.has(key));
    for (const key of waiting.slice(0, room)) this.#underWay.set(key, this.#see(key));
  }

  takes(language: Language): Promise<boolean> {
    const look = (): Promise<boolean> =>
      Promise.allSettled([language.locate()]).then(([{ status }]) => status === 'fulfilled');
    if (!this.#installed.has(language)) this.#installed.set(language, look());
    return this.#installed.get(language)!;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#grader.close();
    await Promise.all(this.#underWay.values());
  }

  async #see(key: string): Promise<void> {
    try {
      const ending = await this.#perform(key);
      if (ending && 'refusal' in ending) {
        this.#rest(key);
        await this.#desk.postpone(key, ending.refusal);
      } else if (ending) await this.#desk.finish(key, ending);
    } catch (error) {
      this.#desk.warn(`can't record the work on ${key}, so it will be done again: ${causeOf(error)}`);
      this.#rest(key);
    }
    this.#desk.noteWaiting(key);
    this.#underWay.delete(key);
    this.offer();
  }

  #rest(key: string): void {
    this.#resting.add(key);
    setTimeout(() => {
      this.#resting.delete(key);
      this.offer();
    }, RETRY_MS).unref();
  }

  async #perform(key: string): Promise<Ending | undefined> {
    const { submissions, library } = this.#desk;
    const task = submissions.taskOf(key)!;
    const current = await library.current(task.problem).catch(causeOf);
    if (typeof current === 'string') return { refusal: current };
    return this.#grader.perform({
      task,
      fingerprint: current.fingerprint,
      countAttempts: (change) => submissions.countAttempts(key, change),
      tell: (progress) => this.#desk.noteProgress(key, progress),
    });
  }
}

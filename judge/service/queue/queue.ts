import type { Language } from '../../languages/language.ts';

/** Gets the database's unfinished tasks done, each at least once, and hands their endings to the desk. */
export interface TaskQueue {
  /** Says that a task has been added. */
  offer(key: string): void;
  /** False if it is known that nobody has the toolchain. */
  takes(language: Language): Promise<boolean>;
  /** Tasks that are under way stay unfinished, for the next start. */
  close(): Promise<void>;
}

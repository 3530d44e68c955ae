/** Gets the database's unfinished tasks done, each at least once, and hands their endings to the desk. */
export interface TaskQueue {
  /** Says that a task has been added. */
  offer(key: string): void;
  /** Tasks that are under way stay unfinished, for the next start. */
  close(): Promise<void>;
}

/** The content hash of the server's copy of a problem. Throws MaxnError if that is gone or broken. */
export type FingerprintOf = (problem: string) => Promise<string>;

import type { HttpBindings } from '@hono/node-server';
import type { Desk } from '../desk.ts';
import type { TaskQueue } from '../queue/queue.ts';
import type { People, Person } from '../store/people.ts';

export interface Policy {
  needsTokens: boolean;
  hidesTests: boolean;
  largestBodyBytes: number;
  /** For each caller. */
  submissionsPerMinute: number;
  longestQueue: number;
  /** Limits are shown with it applied. */
  timeScale: number;
}

/** All that a request can reach. */
export interface Service {
  desk: Desk;
  queue: TaskQueue;
  people: People;
  policy: Policy;
}

export interface Caller {
  /** Undefined on a server that needs no tokens, if none was sent. */
  person: Person | undefined;
  /** What limits are counted by. */
  key: string;
}

export interface Env {
  Bindings: HttpBindings;
  Variables: { caller: Caller };
}

import type { GradeResult } from './records.ts';
import type { Verdict } from './verdict.ts';
import type { VerifiedProblem } from './verification.ts';

/** What an operation tells its caller while it works. Later releases may add types. */
export type JobEvent =
  | { type: 'progress'; subject: string; activity: string; done?: number; total?: number }
  /** How a solution does on the samples, while the other tests are still being made. It is no verdict yet. */
  | { type: 'samples'; solution: string; count: number; failure: { test: string; verdict: Verdict } | null }
  | { type: 'result'; result: GradeResult }
  | { type: 'verified'; problem: VerifiedProblem }
  | { type: 'warning'; message: string }
  | { type: 'saved'; path: string };

export type Emit = (event: JobEvent) => void;

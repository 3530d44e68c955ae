// What passes between the server and whoever grades. It is plain data, since it may travel through Redis.
import type { GradeResult, TestResult } from '../model/records.ts';

/** `search` looks for the smallest input on which a rejected submission fails. */
export type TaskKind = 'grade' | 'search';

export interface Task {
  /** The same for every attempt, so that only one result is kept. */
  key: string;
  problem: string;
  filename: string;
  language: string;
  source: string;
  /** For a search: the test that the submission failed. */
  failedTest?: string;
}

/** A `fault` is why there is no result. A `refusal` is why this grader can't try: its copy of the problem, or a toolchain. */
export type Ending = { result: GradeResult } | { fault: string } | { refusal: string };

/** `building` begins an attempt, and voids what earlier ones told. `tests` are those that are new. */
export interface Progress {
  activity: 'building' | 'testing' | 'shrinking';
  total: number | null;
  tests: TestResult[];
}

export function keyOf(submission: string, kind: TaskKind): string {
  return `${submission}.${kind}`;
}

// What jobs return and results/ stores. Fields may be added; none may change its meaning or go.
import type { Limits } from './limits.ts';
import type { SandboxLevel, Verdict } from './verdict.ts';

/** A figure that could not be measured is null. */
export interface Measurement {
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
}

export interface TestResult extends Measurement {
  name: string;
  verdict: Verdict;
  /** The time was within a tenth of the limit, so the test was run again alone. */
  borderline?: true;
}

/** The slowest test that ran with every size at its largest. */
export interface MaxNResult extends Measurement {
  test: string;
  verdict: Verdict;
  /** The run was cut short, so it would have used more than these figures. */
  stopped: boolean;
  sizes: Record<string, number>;
  limitMs: number;
}

/** The first place where an output differs from the answer. A token is null where its text has ended. */
export interface Difference {
  line: number;
  token: number;
  expected: string | null;
  actual: string | null;
}

/** Why a run was not accepted. */
export interface Fault {
  reason: string;
  difference?: Difference;
  /** What went wrong and on which line of the solution, where that could be found. */
  crash?: string;
  /** The end of stderr. */
  stderr?: string;
  hint?: string;
}

export interface Failure extends Fault {
  test: string;
  /** Null if the input is too long to show. */
  input: string | null;
  inputBytes: number;
  /** The command that runs this test again. */
  replay: string;
}

export interface BuildInfo {
  /** How the source was built, such as `g++ -O2 -std=gnu++17`. */
  command: string;
  toolchain: string;
  /** What had to be done differently for this source. */
  notes: string[];
  /** Covers the source and all that it includes or imports. */
  sourceHash: string;
}

interface SolutionResult {
  solution: string;
  language: string;
  verdict: Verdict;
  sandbox: SandboxLevel;
  /** With the language's allowance and the time scale applied. */
  limits: Limits;
  build: BuildInfo | null;
  /** The compiler's messages for `CE`, and the cause for `JE`. */
  message: string | null;
}

export interface GradeResult extends SolutionResult {
  problem: string;
  maxN: MaxNResult | null;
  /** Those that ran, in test order. */
  tests: TestResult[];
  testCount: number;
  testsHash: string | null;
  failure: Failure | null;
}

/** `AC` here means only that the run ended normally within its limits: no answer is compared. */
export interface RunResult extends SolutionResult {
  measurement: Measurement | null;
  exitCode: number | null;
  /** Cut at 64 KB, with `truncated` set. */
  stdout: string;
  truncated: boolean;
  stderr: string;
  fault: Fault | null;
}

export interface Machine {
  os: string;
  arch: string;
  cpu: string;
  cores: number;
  memoryMB: number;
  node: string;
}

export interface RecordHeader {
  format: 1;
  /** Also the record's file name, without `.json`. */
  id: string;
  startedAt: string;
  elapsedMs: number;
  maxnVersion: string;
  machine: Machine;
  timeScale: number;
}

export interface GradeRecord extends RecordHeader {
  kind: 'grade';
  results: GradeResult[];
}

export interface RunRecord extends RecordHeader {
  kind: 'run';
  results: [RunResult];
}

// The public API. Everything exported here keeps working in every later release, so add little.

export { type BenchOptions, bench } from './jobs/bench/bench.ts';
export {
  type DescribeOptions,
  describeProblem,
  listProblems,
  type ProblemDetails,
  type ProblemList,
  type ProblemSummary,
} from './jobs/catalogue.ts';
export { type Checkup, doctor } from './jobs/doctor.ts';
export { type GeneratedInput, type GenerateOptions, generate } from './jobs/generate.ts';
export { type GenerateTestsOptions, generateTests } from './jobs/generate-tests.ts';
export { type GradeOptions, grade } from './jobs/grade.ts';
export { type History, type HistoryEntry, type HistoryOptions, history } from './jobs/history.ts';
export { type RunOptions, run } from './jobs/run.ts';
export { type ScanOptions, scan } from './jobs/scan/scan.ts';
export type { ShrinkOptions } from './jobs/stress/pursuit.ts';
export { type StressOptions, shrink, stress } from './jobs/stress/stress.ts';
export { type VerifyOptions, verify } from './jobs/verify/verify.ts';
export type { BenchRecord, BenchResult } from './model/bench-record.ts';
export { MaxnError } from './model/errors.ts';
export type { JobEvent } from './model/events.ts';
export type {
  Counterexample,
  GradeRecord,
  GradeResult,
  RunRecord,
  RunResult,
  ScanRecord,
  ScanResult,
  StressRecord,
  TestResult,
  Unmatched,
} from './model/records.ts';
export type { SandboxLevel, Verdict } from './model/verdict.ts';
export type { Verification, VerifiedProblem } from './model/verification.ts';
export { type ReportFormat, renderReport } from './report/formats/render.ts';

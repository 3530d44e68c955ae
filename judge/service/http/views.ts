// What a caller may see of a submission. Every reply about one is made here.
import type { GradeResult, TestFailure } from '../../model/records.ts';
import { SHRINKABLE, VERDICT_NAMES, type Verdict } from '../../model/verdict.ts';
import type { SearchReply, Status, SubmissionReply, SubmissionSummary } from '../api.ts';
import type { StoredSubmission } from '../store/submissions.ts';
import { keyOf } from '../task.ts';
import type { Caller, Service } from './context.ts';

export function isOwn({ owner }: StoredSubmission, { person }: Caller): boolean {
  return owner === (person?.number ?? null);
}

/** The reason is hidden too, since a program chooses its exit status and a checker may quote the input. */
function bareFailure({ test, derived }: TestFailure, verdict: Verdict): TestFailure {
  return { test, reason: VERDICT_NAMES[verdict], input: null, inputBytes: 0, replay: '', ...(derived && { derived }) };
}

/** Verdicts and measurements. It names what it keeps, so that a field which is added later stays hidden. */
function bareResult(result: GradeResult): GradeResult {
  const { problem, language, verdict, sandbox, maxN, tests, testCount, testsHash, limits, failure, basis, score } =
    result;
  return {
    problem,
    solution: '',
    language,
    verdict,
    sandbox,
    maxN,
    tests,
    testCount,
    testsHash,
    limits,
    ...(basis && { basis }),
    ...(score && { score }),
    failure: failure && bareFailure(failure, verdict),
    message: verdict === 'JE' ? "the cause is in the server's log" : null,
    build: null,
  };
}

function resultFor(result: GradeResult, isOwner: boolean, hidesTests: boolean): GradeResult {
  if (!isOwner) return bareResult(result);
  if (!hidesTests) return result;
  const { solution, build, verdict, message } = result;
  // A compiler has seen no test.
  return { ...bareResult(result), solution, build, ...(verdict === 'CE' && { message }) };
}

function statusOf({ tracker }: Service, key: string, isDone: boolean): Status {
  return isDone ? 'done' : tracker.progressOf(key) ? 'running' : 'queued';
}

export function summaryOf(service: Service, stored: StoredSubmission, caller: Caller): SubmissionSummary {
  const { owner: _, stopped, score, ...facts } = stored;
  return {
    ...facts,
    ...(score && { score: JSON.parse(score) }),
    stopped: stopped === 1,
    isOwn: isOwn(stored, caller),
    status: statusOf(service, keyOf(stored.id, 'grade'), stored.verdict !== null),
  };
}

export function canSearch({ policy }: Service, stored: StoredSubmission, caller: Caller): boolean {
  return !policy.hidesTests && isOwn(stored, caller) && SHRINKABLE.includes(stored.verdict);
}

export function submissionView(service: Service, stored: StoredSubmission, caller: Caller): SubmissionReply {
  const { submissions } = service.tracker;
  const summary = summaryOf(service, stored, caller);
  const result = submissions.resultOf(keyOf(stored.id, 'grade'));
  const searchable = canSearch(service, stored, caller);
  return {
    ...summary,
    ...(summary.isOwn ? submissions.sourceOf(stored.id) : { filename: null, source: null }),
    result: result ? resultFor(result, summary.isOwn, service.policy.hidesTests) : null,
    canSearch: searchable,
    searchStatus: (searchable && searchView(service, stored.id)?.status) || null,
  };
}

function whyNothingFound({ verdict, message }: GradeResult): string {
  if (verdict === 'JE') return `the search failed: ${message}`;
  if (SHRINKABLE.includes(verdict)) return 'this problem has no way to make and answer other inputs';
  return `this time the failed test gave ${verdict}, so the program doesn't always behave the same`;
}

/** Undefined if none was asked for. Only for a caller who may search. */
export function searchView(service: Service, id: string): SearchReply | undefined {
  const key = keyOf(id, 'search');
  const result = service.tracker.submissions.resultOf(key);
  if (result === undefined) return undefined;
  const counterexample = result?.failure?.smallest ?? null;
  const message = result && !counterexample ? whyNothingFound(result) : null;
  return { status: statusOf(service, key, result !== null), counterexample, message };
}

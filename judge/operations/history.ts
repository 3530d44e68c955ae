import { MaxnError } from '../model/errors.ts';
import type { Score } from '../model/records.ts';
import { suggest } from '../model/text.ts';
import { VERDICT_NAMES, type Verdict } from '../model/verdict.ts';
import { resultsOf, type WorstTime, worstTimeOf } from '../records/any-result.ts';
import { RECORD_KINDS } from '../records/check.ts';
import { type FoundRecord, newestRecords, resultsFolderToRead, type StoredRecord } from '../records/history.ts';
import { checkCount, type LookupOptions, type OperationOptions } from './options.ts';

export interface HistoryOptions extends LookupOptions, Pick<OperationOptions, 'results'> {
  /** An id, an alias or a path. */
  problem?: string;
  /** Any part of the solution's path. */
  solution?: string;
  verdict?: Verdict;
  kind?: StoredRecord['kind'];
  /** Only this many entries, the newest. */
  limit?: number;
}

/** One solution in one record. */
export interface HistoryEntry {
  /** The record's id. */
  id: string;
  /** The record's file. */
  path: string;
  kind: StoredRecord['kind'];
  startedAt: string;
  problem: string | null;
  solution: string;
  language: string;
  verdict: Verdict;
  /** Null where nothing was timed. */
  worst: WorstTime | null;
  /** Where the problem has points. */
  score?: Score;
  /** Only where the record is of a scan that was interrupted. */
  partial?: true;
}

export interface History {
  /** Newest first. */
  entries: HistoryEntry[];
  /** Why some files were skipped. */
  errors: string[];
}

const MOST_ENTRIES = 1e9;

function checkChoice(flag: string, value: string | undefined, choices: string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new MaxnError(`${flag}: "${value}" is unknown; ${suggest(value, choices)}`);
}

/** Records outlive problems, so a name that no longer resolves is still looked for as it stands. */
async function namesOfProblem(wanted: string, options: LookupOptions): Promise<(string | null)[]> {
  const { describeProblem } = await import('./catalogue.ts');
  try {
    return [wanted, (await describeProblem(wanted, options)).id];
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    return [wanted];
  }
}

function entriesOf({ path, record }: FoundRecord): HistoryEntry[] {
  const { id, kind, startedAt } = record;
  const mark = record.kind === 'scan' && record.interrupted ? ({ partial: true } as const) : {};
  return resultsOf(record).map((result) => {
    const { problem, solution, language, verdict } = result;
    const points = result.kind === 'grade' && result.score && { score: result.score };
    return {
      id,
      path,
      kind,
      startedAt,
      problem,
      solution,
      language,
      verdict,
      worst: worstTimeOf(result),
      ...points,
      ...mark,
    };
  });
}

/** The solutions in the saved records that pass every given filter. */
export async function history(options: HistoryOptions = {}): Promise<History> {
  const { solution = '', kind, limit = MOST_ENTRIES } = options;
  const verdict = options.verdict?.toUpperCase();
  checkChoice('--verdict', verdict, Object.keys(VERDICT_NAMES));
  checkChoice('--kind', kind, RECORD_KINDS);
  checkCount('--limit', limit, MOST_ENTRIES);
  const problems = options.problem === undefined ? undefined : await namesOfProblem(options.problem, options);
  const isWanted = (entry: HistoryEntry): boolean =>
    (!problems || problems.includes(entry.problem)) &&
    (!verdict || entry.verdict === verdict) &&
    (!kind || entry.kind === kind) &&
    entry.solution.includes(solution);

  const entries: HistoryEntry[] = [];
  const errors: string[] = [];
  for (const found of newestRecords(resultsFolderToRead(options.results), (message) => errors.push(message))) {
    for (const entry of entriesOf(found)) if (isWanted(entry)) entries.push(entry);
    if (entries.length >= limit) break;
  }
  return { entries: entries.slice(0, limit), errors };
}

// Reads records back from the results folder.
import { accessSync, constants, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { userFolder } from '../files/places.ts';
import { reading, readUserFile, statusOf } from '../files/read.ts';
import type { BenchRecord } from '../model/bench-record.ts';
import { MaxnError } from '../model/errors.ts';
import type { GradeRecord, RunRecord, ScanRecord, StressRecord } from '../model/records.ts';
import { MB } from '../model/units.ts';
import type { Verification } from '../model/verification.ts';
import { errorInRecord } from './check.ts';
import { resultsFolderFor } from './results.ts';

export type StoredRecord = GradeRecord | ScanRecord | RunRecord | StressRecord | BenchRecord | Verification;

export interface FoundRecord {
  path: string;
  record: StoredRecord;
}

export interface RecordSearch {
  /** The kind of record that `last` means. By default any kind. */
  kind?: StoredRecord['kind'];
  /** Called for each damaged record that is skipped. */
  onSkipped?: (message: string) => void;
}

const LARGEST_RECORD_BYTES = 256 * MB;
const NAMED_MATCHES = 3;

/** Throws MaxnError, naming the file, if it is damaged or of a later format. */
export function readRecord(path: string): StoredRecord {
  const text = readUserFile('the record', path, LARGEST_RECORD_BYTES).toString();
  let record: StoredRecord;
  try {
    record = JSON.parse(text);
  } catch {
    throw new MaxnError(`${path} is damaged: it is cut short, or not JSON`);
  }
  const error = errorInRecord(record);
  if (error) throw new MaxnError(`${path} ${error}`);
  return record;
}

/** The folder that an operation would have saved to: the user's state folder stands in for a read-only default. */
export function resultsFolderToRead(given: string | undefined): string {
  const wanted = resultsFolderFor(given);
  if (given !== undefined || process.env.MAXN_RESULTS) return wanted;
  try {
    accessSync(statusOf(wanted) ? wanted : dirname(wanted), constants.W_OK);
    return wanted;
  } catch {
    const standIn = join(userFolder('state'), 'results');
    return statusOf(standIn) ? standIn : wanted;
  }
}

function recordNames(folder: string): string[] {
  const names = statusOf(folder) ? reading('the results folder', folder, () => readdirSync(folder)) : [];
  return names.filter((name) => name.endsWith('.json') && !name.startsWith('.')).sort();
}

/** Reads lazily, since a record's name begins with its start time. A renamed one has to be read to be placed. */
export function* newestRecords(folder: string, onSkipped: RecordSearch['onSkipped']): Generator<FoundRecord> {
  const read = (name: string): FoundRecord[] => {
    const path = join(folder, name);
    try {
      return [{ path, record: readRecord(path) }];
    } catch (error) {
      if (!(error instanceof MaxnError)) throw error;
      onSkipped?.(error.message);
      return [];
    }
  };
  const namesBySecond = new Map<string, string[]>();
  for (const name of recordNames(folder)) {
    const second = /^\d{8}T\d{6}/.exec(name)?.[0] ?? read(name)[0]?.record.startedAt.replace(/[-:]/g, '').slice(0, 15);
    if (second) namesBySecond.set(second, [...(namesBySecond.get(second) ?? []), name]);
  }
  for (const second of [...namesBySecond.keys()].sort().reverse()) {
    const found = namesBySecond.get(second)!.flatMap(read);
    yield* found.sort((a, b) => Date.parse(b.record.startedAt) - Date.parse(a.record.startedAt));
  }
}

function pathOfRun(folder: string, run: string): string {
  const names = recordNames(folder);
  const exact = names.find((name) => name === run || name === `${run}.json`);
  const matches = exact ? [exact] : names.filter((name) => name.includes(run));
  if (matches.length === 1) return join(folder, matches[0]!);
  if (matches.length === 0) throw new MaxnError(`no record in ${folder} matches "${run}"; "maxn history" lists them`);
  const newest = matches.slice(-NAMED_MATCHES).reverse();
  const listed = newest.map((name) => name.replace(/\.json$/, '')).join(', ');
  const more = matches.length > NAMED_MATCHES ? ', …' : '';
  throw new MaxnError(`${matches.length} records in ${folder} match "${run}": ${listed}${more}`);
}

/** `run` is `last`, or the path of a record, or its id, or a part of the id that only one has. */
export function locateRecord(folder: string, run: string, { kind, onSkipped }: RecordSearch = {}): FoundRecord {
  if (run !== 'last') {
    const path = run.includes('/') || statusOf(run)?.isFile() ? run : pathOfRun(folder, run);
    return { path, record: readRecord(path) };
  }
  for (const found of newestRecords(folder, onSkipped)) if (!kind || found.record.kind === kind) return found;
  throw new MaxnError(`there is no ${kind ? `${kind} ` : ''}record in ${folder}`);
}

export function findRecord(folder: string, run: string, search?: RecordSearch): StoredRecord {
  return locateRecord(folder, run, search).record;
}

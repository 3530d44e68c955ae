// Reads records back from the results folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readUserFile, statusOf } from '../files/read.ts';
import type { BenchRecord } from '../model/bench-record.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import type { GradeRecord, RunRecord, StressRecord } from '../model/records.ts';
import { MB } from '../model/units.ts';

export type StoredRecord = GradeRecord | RunRecord | StressRecord | BenchRecord;

const LARGEST_RECORD_BYTES = 256 * MB;

/** Throws MaxnError, naming the file, if it is damaged or of a later format. */
export function readRecord(path: string): StoredRecord {
  try {
    const record = JSON.parse(readUserFile('the record', path, LARGEST_RECORD_BYTES).toString());
    if (record?.format !== 1) throw new Error('it is not a record of format 1');
    return record;
  } catch (error) {
    throw error instanceof MaxnError ? error : new MaxnError(`${path} is damaged: ${causeOf(error)}`);
  }
}

/** `run` is the path of a record, or its id, or a part of the id that only one has. */
export function findRecord(folder: string, run: string): StoredRecord {
  if (statusOf(run)?.isFile()) return readRecord(run);
  const names = statusOf(folder)
    ? readdirSync(folder).filter((name) => name.endsWith('.json') && name.includes(run))
    : [];
  if (names.length !== 1) throw new MaxnError(`${names.length} records in ${folder} match "${run}"`);
  return readRecord(join(folder, names[0]!));
}

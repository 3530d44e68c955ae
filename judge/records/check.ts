// Checks a record before it is listed, reported or compared with. Fields that a later release adds pass unchecked.
import * as z from 'zod/mini';
import { benchRecord } from '../model/bench-record.ts';
import { gradeRecord, gradeResult, runRecord, scanRecord, stressRecord, verifyRecord } from '../model/records.ts';
import { clip } from '../model/text.ts';

const FIELDS_BY_KIND = new Map<string, z.core.$ZodShape>([
  ['grade', gradeRecord],
  ['scan', scanRecord],
  ['run', runRecord],
  ['stress', stressRecord],
  ['shrink', stressRecord],
  ['bench', benchRecord],
  ['verify', verifyRecord],
]);

export const RECORD_KINDS = [...FIELDS_BY_KIND.keys()];

function errorIn(fields: z.core.$ZodShape, value: unknown): string | undefined {
  const [issue] = z.safeParse(z.object(fields), value).error?.issues ?? [];
  return issue && `is damaged: ${clip(issue.path.join('.'), 100) || 'all of it'} is missing or wrong`;
}

/** Why this release can't use the value as a record, worded to follow the record's name. Undefined if it can. */
export function errorInRecord(value: unknown): string | undefined {
  const { format, kind } = Object(value);
  if (typeof format === 'number' && format > 1) return `is of format ${format}, and this release reads 1; upgrade maxn`;
  if (format !== 1 || typeof kind !== 'string') return 'is damaged: it is not a record';
  const fields = FIELDS_BY_KIND.get(kind);
  if (!fields) return `is of the kind "${clip(kind, 40)}", which this release doesn't know`;
  return errorIn(fields, value);
}

/** The same check for a result that has come from another machine. */
export function errorInGradeResult(value: unknown): string | undefined {
  return errorIn(gradeResult, value);
}

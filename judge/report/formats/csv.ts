import { resultsOf } from '../../jobs/any-result.ts';
import type { StoredRecord } from '../../store/history.ts';
import { safeLine } from '../style.ts';
import { casesOf } from './cases.ts';
import { printable } from './markup.ts';

const RESULT_COLUMNS = ['id', 'kind', 'problem', 'solution', 'language', 'solutionVerdict', 'limitMs'];
const CASE_COLUMNS = ['test', 'verdict', 'cpuMs', 'spreadMs', 'wallMs', 'memoryKiB'] as const;

/** A spreadsheet runs a cell that begins like this, and in some locales it begins a cell at each semicolon. */
const FORMULA_START = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function field(value: string | number | null | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = printable(safeLine(value)).replace(FORMULA_START, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row for each test or family, with the same columns for records of every kind. */
export function csvReport(record: StoredRecord): string {
  const rows = resultsOf(record).flatMap((result) => {
    const { problem, solution, language, verdict, limits } = result;
    const shared = [record.id, record.kind, problem, solution, language, verdict, limits.timeMs];
    return casesOf(result).map((one) => [...shared, ...CASE_COLUMNS.map((column) => one[column])]);
  });
  return [[...RESULT_COLUMNS, ...CASE_COLUMNS], ...rows].map((row) => `${row.map(field).join(',')}\r\n`).join('');
}

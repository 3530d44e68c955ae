// Verdicts of solutions by groups of tests.

import type { GradeResult, TestResult } from '../../model/records.ts';
import { usedMs } from '../../model/results.ts';
import type { Verdict } from '../../model/verdict.ts';
import { describePoints } from '../score.ts';

export interface MatrixCell {
  /** That of the first test that failed. */
  verdict: Verdict;
  passed: number;
  ran: number;
  slowestMs: number;
}

export interface Matrix {
  headings: string[];
  /** One for each result. A cell is null where no test ran. */
  rows: (MatrixCell | null)[][];
}

const MOST_COLUMNS = 32;

/** A test outside any group is a group of its own. */
function groupOf({ name }: TestResult): string {
  return name.replace(/(?<=.)\/[^/]*$/s, '');
}

/** Points of solutions by subtasks, as texts, with the total last. Undefined if no result has a score. */
export function scoreTableOf(results: GradeResult[]): { headings: string[]; rows: string[][] } | undefined {
  const names = results.find(({ score }) => score)?.score?.subtasks.map(({ name }) => name);
  if (!names) return undefined;
  const rows = results.map(({ score }) =>
    score
      ? [...score.subtasks.map((one) => `${one.verdict} ${describePoints(one)}`), describePoints(score)]
      : [...names.map(() => ''), 'not judged'],
  );
  return { headings: [...names, 'total'], rows };
}

/** Where there are too many groups, neighbours share a column. */
export function matrixOf(results: GradeResult[]): Matrix {
  // A solution that failed early skipped groups, so the one that got furthest gives the order.
  const furthestFirst = results.toSorted((a, b) => b.tests.length - a.tests.length);
  const groups = [...new Set(furthestFirst.flatMap(({ tests }) => tests.map(groupOf)))];
  const span = Math.ceil(groups.length / MOST_COLUMNS);
  const columnOf = new Map(groups.map((group, at) => [group, Math.floor(at / span)]));
  const headings = groups.flatMap((first, at) => {
    const last = groups[Math.min(at + span, groups.length) - 1];
    return at % span > 0 ? [] : [first === last ? first : `${first} … ${last}`];
  });
  const rows = results.map(({ tests }) => {
    const cells = headings.map((): MatrixCell | null => null);
    for (const test of tests) {
      const column = columnOf.get(groupOf(test))!;
      const { verdict = 'AC', passed = 0, ran = 0, slowestMs = 0 } = cells[column] ?? {};
      cells[column] = {
        verdict: verdict === 'AC' ? test.verdict : verdict,
        passed: passed + Number(test.verdict === 'AC'),
        ran: ran + 1,
        slowestMs: Math.max(slowestMs, usedMs(test)),
      };
    }
    return cells;
  });
  return { headings, rows };
}

import type { GradeResult } from '../../../model/records.ts';
import { formatMs } from '../../../model/units.ts';
import { toneOf } from '../../figures.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { type MatrixCell, matrixOf, scoreTableOf } from '../matrix.ts';
import { type NameOf, section } from './parts.ts';

/** With more, headings are turned upright and the figures move to tooltips. */
const MOST_ROOMY_COLUMNS = 8;

function cellElement(cell: MatrixCell | null, isDense: boolean): Markup {
  if (!cell) return markup`<td title="not run"><small>·</small></td>`;
  const { verdict, passed, ran, slowestMs } = cell;
  const figures = `${passed}/${ran} passed, ${formatMs(slowestMs)}`;
  return markup`<td class="${toneOf(verdict)}" title="${figures}"><b>${verdict === 'AC' ? '✓' : verdict}</b>
    ${!isDense && markup`<small>${figures}</small>`}</td>`;
}

type Row = [solution: Content, cells: Markup[]];

function matrixTable(headings: string[], rows: Row[], isDense = false): Markup {
  const head = headings.map((heading) => markup`<th scope="col"><span>${heading}</span></th>`);
  const body = rows.map(([solution, cells]) => markup`<tr><th scope="row">${solution}</th>${cells}</tr>\n`);
  return markup`<div class="card"><div class="scroll" tabindex="0"><table class="matrix ${isDense && 'dense'}">
      <thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table></div></div>`;
}

export function scoresSection(results: GradeResult[], nameOf: NameOf): Content {
  const scores = scoreTableOf(results);
  if (!scores) return null;
  const rows = scores.rows.map((cells, at): Row => {
    const { solution, score } = results[at]!;
    const tones = score?.subtasks.map(({ verdict }) => toneOf(verdict)) ?? [];
    return [nameOf(solution), cells.map((text, column) => markup`<td class="${tones[column]}"><b>${text}</b></td>`)];
  });
  return section(
    'Points by subtask',
    'A subtask gives its points when all of its tests pass.',
    matrixTable(scores.headings, rows),
  );
}

export function verdictsSection(results: GradeResult[], nameOf: NameOf): Content {
  const matrix = matrixOf(results);
  if (matrix.headings.length === 0) return null;
  const isDense = matrix.headings.length > MOST_ROOMY_COLUMNS;
  const rows = matrix.rows.map(
    (cells, at): Row => [nameOf(results[at]!.solution), cells.map((cell) => cellElement(cell, isDense))],
  );
  return section(
    'Verdicts by group',
    'The first failure in each group of tests. A dot marks a group that did not run.',
    matrixTable(matrix.headings, rows, isDense),
  );
}

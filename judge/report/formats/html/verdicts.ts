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

export function scoresSection(results: GradeResult[], nameOf: NameOf): Content {
  const scores = scoreTableOf(results);
  if (!scores) return null;
  const head = scores.headings.map((heading) => markup`<th scope="col"><span>${heading}</span></th>`);
  const body = scores.rows.map((cells, at) => {
    const { solution, score } = results[at]!;
    const tones = score?.subtasks.map(({ verdict }) => toneOf(verdict)) ?? [];
    const elements = cells.map((text, column) => markup`<td class="${tones[column]}"><b>${text}</b></td>`);
    return markup`<tr><th scope="row">${nameOf(solution)}</th>${elements}</tr>\n`;
  });
  return section(
    'Points by subtask',
    'A subtask gives its points when all of its tests pass.',
    markup`<div class="card"><div class="scroll" tabindex="0"><table class="matrix">
      <thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table></div></div>`,
  );
}

export function verdictsSection(results: GradeResult[], nameOf: NameOf): Content {
  const { headings, rows } = matrixOf(results);
  if (headings.length === 0) return null;
  const isDense = headings.length > MOST_ROOMY_COLUMNS;
  const head = headings.map((heading) => markup`<th scope="col"><span>${heading}</span></th>`);
  const body = rows.map((cells, at) => {
    const elements = cells.map((cell) => cellElement(cell, isDense));
    return markup`<tr><th scope="row">${nameOf(results[at]!.solution)}</th>${elements}</tr>\n`;
  });
  return section(
    'Verdicts by group',
    'The first failure in each group of tests. A dot marks a group that did not run.',
    markup`<div class="card"><div class="scroll" tabindex="0"><table class="matrix ${isDense && 'dense'}">
      <thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table></div></div>`,
  );
}

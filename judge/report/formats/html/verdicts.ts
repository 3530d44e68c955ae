import type { GradeResult } from '../../../model/records.ts';
import { formatMs } from '../../../model/units.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { type MatrixCell, matrixOf } from '../matrix.ts';
import { type NameOf, section, toneOf } from './parts.ts';

function cellElement(cell: MatrixCell | null): Markup {
  if (!cell) return markup`<td><small>not run</small></td>`;
  const { verdict, passed, ran, slowestMs } = cell;
  return markup`<td class="${toneOf(verdict)}"><b>${verdict === 'AC' ? '✓' : '✗'} ${verdict}</b> ${passed}/${ran}
    <small>${formatMs(slowestMs)}</small></td>`;
}

export function verdictsSection(results: GradeResult[], nameOf: NameOf): Content {
  const { headings, rows } = matrixOf(results);
  if (headings.length === 0) return null;
  const body = rows.map(
    (cells, at) => markup`<tr><th scope="row">${nameOf(results[at]!.solution)}</th>${cells.map(cellElement)}</tr>\n`,
  );
  return section(
    'Verdicts by group',
    'The first failure, the tests that passed of those that ran, and the slowest time.',
    markup`<div class="card"><div class="scroll" tabindex="0"><table class="matrix">
      <thead><tr><td></td>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${body}</tbody></table></div></div>`,
  );
}

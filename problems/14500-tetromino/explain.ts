import { array } from 'maxn/generators';
import { bestPlacement } from './best-placement.ts';
import { cellsAt, type Input } from './shapes.ts';

/** The most rows and columns that are shown. Ten columns of 1000s fit a terminal 80 wide. */
const WINDOW = 10;

/** The best placement, marked on the board or on the part of the board around it. */
export function explain({ N, M, board }: Input): string {
  const { shape, top, left, sum } = bestPlacement(N, M, board.flat());
  const covered = cellsAt(shape, top, left);
  const rows = windowAround(top, shape.height, N);
  const columns = windowAround(left, shape.width, M);

  const numbers = [
    ...columns.map((column) => column + 1),
    ...rows.flatMap((row) => columns.map((c) => board[row]![c]!)),
  ];
  const width = String(Math.max(...numbers)).length + 2;
  const labelWidth = String(rows.at(-1)! + 1).length;
  const line = (label: string, rule: string, texts: string[]): string =>
    `${label.padStart(labelWidth)} ${rule}${texts.map((text) => text.padStart(width)).join('')}`.trimEnd();
  const show = (row: number, column: number): string =>
    covered.some(([r, c]) => r === row && c === column) ? `[${board[row]![column]}]` : `${board[row]![column]} `;

  const terms = covered.map(([row, column]) => board[row]![column]);
  const heading = columns.map((column) => `${column + 1} `);
  const lines = [
    `The best piece is the ${shape.name} in brackets: ${terms.join(' + ')} = ${sum}`,
    line('', '|', heading),
    `${'-'.repeat(labelWidth)}-+${'-'.repeat(width * columns.length)}`,
    ...rows.map((row) => {
      const texts = columns.map((column) => show(row, column));
      return line(String(row + 1), '|', texts);
    }),
  ];
  if (N > WINDOW || M > WINDOW) lines.push(`Rows ${span(rows)} of ${N}, columns ${span(columns)} of ${M}`);
  return lines.join('\n');
}

/** The rows or columns to show, centred on the piece as far as the board allows. */
function windowAround(start: number, length: number, size: number): number[] {
  const shown = Math.min(WINDOW, size);
  const first = Math.max(0, Math.min(start - Math.floor((shown - length) / 2), size - shown));
  return array(shown, (step) => first + step);
}

function span(indices: number[]): string {
  return `${indices[0]! + 1} to ${indices.at(-1)! + 1}`;
}

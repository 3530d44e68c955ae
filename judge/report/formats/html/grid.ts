// Draws an input that is a grid. A record has only the input's text, so the grid is recognised from that.
import { type Markup, markup } from '../markup.ts';

const MOST_HEADER_LINES = 3;
const LONGEST_SIDE = 50;
const LONGEST_CELL = 20;
const SHADES = 5;

/** Rows of tokens or of characters, where the lines before them give both their number and their length. */
function findGrid(input: string): { header: string[]; rows: string[][] } | undefined {
  const lines = input.trimEnd().split(/\r?\n/);
  if (lines.length > LONGEST_SIDE + MOST_HEADER_LINES) return undefined;
  const wordsOf = (line: string): string[] => line.trim().split(/\s+/);
  for (let start = 1; start <= MOST_HEADER_LINES && start < lines.length; start++) {
    const [header, body] = [lines.slice(0, start), lines.slice(start)];
    const sizes = header.flatMap(wordsOf).map(Number);
    const characters = body.some((line) => /\s/.test(line)) ? [] : [body.map((line) => [...line])];
    const rows = [body.map(wordsOf), ...characters].find((cells) => {
      const width = cells[0]!.length;
      const isEven = cells.every((row) => row.length === width && row.every((cell) => cell.length <= LONGEST_CELL));
      return isEven && width <= LONGEST_SIDE && sizes.includes(width) && sizes.includes(cells.length);
    });
    // Otherwise the tail of a list of edges could pass for a grid.
    const cutsRows = start > 1 && wordsOf(header.at(-1)!).length === rows?.[0]?.length;
    if (rows && !cutsRows) return { header, rows };
  }
  return undefined;
}

/** Cells are shaded by the rank of their value, which suits powers of two as well as small numbers. */
export function gridDrawing(input: string): Markup | undefined {
  const grid = findGrid(input);
  if (!grid) return undefined;
  const values = [...new Set(grid.rows.flat())].sort((a, b) => Number(a) - Number(b) || (a < b ? 1 : -1));
  const shadeOf = (cell: string): number => Math.ceil(((SHADES - 1) * values.indexOf(cell)) / (values.length - 1 || 1));
  const columns = grid.rows[0]!.map((_, at) => markup`<th scope="col">${at + 1}</th>`);
  const rows = grid.rows.map(
    (row, at) =>
      markup`<tr><th scope="row">${at + 1}</th>${row.map((cell) => markup`<td class="shade${shadeOf(cell)}">${cell}</td>`)}</tr>\n`,
  );
  return markup`<div class="scroll" tabindex="0"><table class="grid"><caption>${grid.header.join(' / ')}</caption>
    <tr><th></th>${columns}</tr>${rows}</table></div>`;
}

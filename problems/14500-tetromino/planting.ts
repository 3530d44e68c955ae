// A test has one answer, so it can vouch for only one placement. These functions plant a piece as the
// only best one, then crowd the board with decoys that make any illegal group of cells likely to beat it.
import { array, grid, type Random } from 'maxn/generators';
import { type Board, type Cell, cellsAt, SHAPES, type Shape } from './shapes.ts';

export const LARGEST = 1000;

export type Size = { N: number; M: number };
export type Planted = { board: Board; piece: Cell[]; sum: number };

/** Where a piece lies along one axis. `inside` keeps it off both edges if there is room. */
export type Position = 'start' | 'inside' | 'end';

export function position(random: Random, { N, M }: Size, shape: Shape, down: Position, across: Position): Cell[] {
  const offset = (where: Position, room: number): number => {
    if (where === 'inside') return room < 2 ? random.int(0, room) : random.int(1, room - 1);
    return where === 'start' ? 0 : room;
  };
  return cellsAt(shape, offset(down, N - shape.height), offset(across, M - shape.width));
}

/** The piece with the given values, each at least 2, on a background that is lower than all of them. */
export function plant(random: Random, { N, M }: Size, piece: Cell[], values: number[]): Planted {
  const background = Math.ceil(Math.min(...values) / 4);
  const board = grid(N, M, () => random.int(1, background));
  overwrite(board, piece, values);
  return { board, piece, sum: values.reduce((sum, value) => sum + value) };
}

export function overwrite(board: Board, cells: Cell[], values: number[]): void {
  cells.forEach(([row, column], index) => {
    board[row]![column] = values[index]!;
  });
}

export function allCells({ N, M }: Size): Cell[] {
  return array(N * M, (index) => [Math.floor(index / M), index % M]);
}

/** No placement reaches further than this from one of its cells. */
const MARGIN = 3;

/** Low enough that no placement which leaves the board is ever the best. */
const OFF_BOARD = -4 * LARGEST;

/** The 76 placements that cover a cell, as four cells each, relative to that cell. */
const THROUGH_A_CELL = SHAPES.flatMap((shape) => shape.cells.flatMap(([row, column]) => cellsAt(shape, -row, -column)));

/** Raises the cells in turn, each as near to `ceiling` as it can go with every other placement below the piece. */
export function addDecoys({ board, piece, sum }: Planted, cells: Cell[], ceiling = LARGEST): Board {
  // A flat copy with a margin needs no bounds checks, and stress testing calls this thousands of times.
  const width = board[0]!.length + 2 * MARGIN;
  const placeOf = (row: number, column: number): number => (row + MARGIN) * width + column + MARGIN;
  const values = new Int16Array((board.length + 2 * MARGIN) * width).fill(OFF_BOARD);
  for (const [row, line] of board.entries()) values.set(line, placeOf(row, 0));
  const offsets = THROUGH_A_CELL.map((cell) => cell[0] * width + cell[1]);
  const planted = piece.map(([row, column]) => placeOf(row, column));

  for (const cell of cells) {
    const at = placeOf(cell[0], cell[1]);
    if (planted.includes(at)) continue;
    values[at] = Math.min(ceiling, values[at]! + sum - 1 - bestSumThrough(values, at, offsets));
    board[cell[0]]![cell[1]] = values[at]!;
  }
  return board;
}

function bestSumThrough(values: Int16Array, at: number, offsets: number[]): number {
  let best = 0;
  for (let next = 0; next < offsets.length; next += 4) {
    const half = values[at + offsets[next]!]! + values[at + offsets[next + 1]!]!;
    best = Math.max(best, half + values[at + offsets[next + 2]!]! + values[at + offsets[next + 3]!]!);
  }
  return best;
}

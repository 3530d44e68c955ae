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

/** Raises the cells in turn, each as near to `ceiling` as it can go with every other placement below the piece. */
export function addDecoys({ board, piece, sum }: Planted, cells: Cell[], ceiling = LARGEST): Board {
  for (const [row, column] of cells) {
    if (piece.some((cell) => cell[0] === row && cell[1] === column)) continue;
    const room = sum - 1 - bestSumThrough(board, row, column);
    board[row]![column] = Math.min(ceiling, board[row]![column]! + room);
  }
  return board;
}

/** The 76 placements that cover a cell, with everything relative to that cell. */
const THROUGH_A_CELL = SHAPES.flatMap((shape) =>
  shape.cells.map(([row, column]) => ({ shape, top: -row, left: -column, cells: cellsAt(shape, -row, -column) })),
);

function bestSumThrough(board: Board, row: number, column: number): number {
  let best = 0;
  for (const { shape, top, left, cells } of THROUGH_A_CELL) {
    if (row + top < 0 || row + top + shape.height > board.length) continue;
    if (column + left < 0 || column + left + shape.width > board[0]!.length) continue;
    let sum = 0;
    for (const cell of cells) sum += board[row + cell[0]]![column + cell[1]]!;
    if (sum > best) best = sum;
  }
  return best;
}

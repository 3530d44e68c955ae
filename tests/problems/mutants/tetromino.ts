import { type Cell, SHAPES } from '../../../problems/14500-tetromino/shapes.ts';
import type { Board, Mutant } from './mutant.ts';

type Reader = (board: Board, row: number, column: number) => number | undefined;
type Place = { shape: number; top: number; left: number; bottom: number; right: number; N: number; M: number };
type Faults = { shapes?: Cell[][]; read?: Reader; skips?: (place: Place) => boolean };

const TABLE = SHAPES.map(({ cells }) => cells);
const STEPS: Cell[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const onBoard: Reader = (board, row, column) => board[row]?.[column];
const largestOf = (board: Board): number => Math.max(...board.map((row) => Math.max(...row)));

/** Tries a table of shapes everywhere, even hanging over an edge: `read` decides what lies there. */
function byTable({ shapes = TABLE, read = onBoard, skips }: Faults): Mutant['solve'] {
  return (board) => {
    const [N, M] = [board.length, board[0]!.length];
    let best = 0;
    shapes.forEach((cells, shape) => {
      const [height, width] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis]!)) + 1);
      for (let top = -1; top < N; top++) {
        for (let left = -1; left < M; left++) {
          let sum = 0;
          for (const cell of cells) sum += read(board, top + cell[0], left + cell[1]) ?? -Infinity;
          if (sum > best && !skips?.({ shape, top, left, bottom: top + height!, right: left + width!, N, M })) {
            best = sum;
          }
        }
      }
    });
    return best;
  };
}

type Search = {
  steps?: Cell[];
  starts?: (board: Board, cells: Cell[]) => Cell[];
  /** The most that it expects the missing cells to add. */
  hope?: (missing: number, largest: number) => number;
  /** The part of the board in which it looks for the largest value. */
  scans?: (board: Board) => Board;
  /** How many of the largest neighbours it tries. */
  breadth?: number;
};

/** Grows a group of four from each cell. */
function bySearch({ steps = STEPS, starts = (_, cells) => cells, hope, scans, breadth }: Search): Mutant['solve'] {
  return (board) => {
    const largest = largestOf(scans?.(board) ?? board);
    const value = ([row, column]: Cell): number => board[row]?.[column] ?? 0;
    let best = 0;
    const grow = (group: Cell[], sum: number): void => {
      if (group.length === 4) best = Math.max(best, sum);
      if (group.length === 4 || (hope && sum + hope(4 - group.length, largest) <= best)) return;
      const neighbours = group
        .flatMap(([row, column]) => steps.map(([down, across]): Cell => [row + down, column + across]))
        .filter((cell) => value(cell) > 0 && !group.some(([row, column]) => row === cell[0] && column === cell[1]));
      if (breadth) neighbours.sort((a, b) => value(b) - value(a));
      for (const next of neighbours.slice(0, breadth)) grow([...group, next], sum + value(next));
    };
    const cells = board.flatMap((values, row) => values.map((_, column): Cell => [row, column]));
    for (const start of starts(board, cells)) grow([start], value(start));
    return best;
  };
}

const PLACES: Record<string, (place: Place) => boolean> = {
  anywhere: () => true,
  'along the top': ({ top }) => top === 0,
  'along the left': ({ left }) => left === 0,
  'along the bottom': ({ bottom, N }) => bottom === N,
  'along the right': ({ right, M }) => right === M,
  'in the top left': ({ top, left }) => top === 0 && left === 0,
  'in the top right': ({ top, right, M }) => top === 0 && right === M,
  'in the bottom left': ({ bottom, left, N }) => bottom === N && left === 0,
  'in the bottom right': ({ bottom, right, N, M }) => bottom === N && right === M,
  'away from the edges': ({ top, left, bottom, right, N, M }) => top > 0 && left > 0 && bottom < N && right < M,
  'below row M': ({ bottom, M }) => bottom > M,
  'beyond column N': ({ right, N }) => right > N,
};

const flatWithStride =
  (stride: (board: Board) => number): Reader =>
  (board, row, column) => {
    const cell = row * stride(board) + column;
    return board[Math.floor(cell / stride(board))]?.[cell % stride(board)] ?? 0;
  };

const READERS: Record<string, Reader> = {
  'wraps round the top': (board, row, column) => board.at(row)?.[column],
  'wraps round the left': (board, row, column) => board[row]?.at(column),
  'wraps in a flat array': flatWithStride((board) => board[0]!.length),
  'wraps in rows of 500': flatWithStride(() => 500),
  'wraps in rows of 501': flatWithStride(() => 501),
  'repeats the last row': (board, row, column) => board[Math.min(row, board.length - 1)]?.[column],
  'repeats the first column': (board, row, column) => board[row]?.[Math.max(column, 0)],
  'holds 499 rows': (board, row, column) => (row < 499 ? board[row]?.[column] : undefined),
  'holds 499 columns': (board, row, column) => (column < 499 ? board[row]?.[column] : undefined),
  'holds values in a byte': (board, row, column) => (board[row]?.[column] ?? 0) % 256,
  'holds values below 1000': (board, row, column) => Math.min(board[row]?.[column] ?? 0, 999),
};

/** The shape with one cell moved by a step, wherever that gives no tetromino. */
function typos(cells: Cell[]): Cell[][] {
  const key = (group: Cell[]): string => {
    const [top, left] = [0, 1].map((axis) => Math.min(...group.map((cell) => cell[axis]!)));
    return String(group.map(([row, column]) => `${row - top!}:${column - left!}`).sort());
  };
  const real = new Set(TABLE.map(key));
  return cells
    .flatMap(([row, column], at) => STEPS.map(([down, across]) => cells.with(at, [row + down, column + across])))
    .filter((typo) => !real.has(key(typo)));
}

const largestCells = (count: number) => (board: Board, cells: Cell[]) =>
  cells.toSorted((a, b) => board[b[0]]![b[1]]! - board[a[0]]![a[1]]!).slice(0, count);

const soundHope = (missing: number, largest: number): number => missing * largest;

const SEARCHES: Record<string, Search> = {
  'steps diagonally': { steps: [...STEPS, [1, 1]] },
  'steps only right and down': { steps: STEPS.slice(0, 2) },
  'takes the largest neighbour': { breadth: 1 },
  'takes the two largest neighbours': { breadth: 2 },
  'expects one cell too few': { hope: (missing, largest) => (missing - 1) * largest },
  'expects a little too little': { hope: (missing, largest) => missing * (largest - 1) },
  'overlooks the first row': { hope: soundHope, scans: (board) => board.slice(1) },
  'overlooks the last row': { hope: soundHope, scans: (board) => board.slice(0, -1) },
  'overlooks the first column': { hope: soundHope, scans: (board) => board.map((row) => row.slice(1)) },
  'overlooks the last column': { hope: soundHope, scans: (board) => board.map((row) => row.slice(0, -1)) },
  'expects cells below 1000': { hope: (missing) => missing * 999 },
  ...Object.fromEntries(
    [1, 10, 1000].map((count) => [`starts from ${count} largest`, { starts: largestCells(count) }]),
  ),
};

/** The two solvers with no fault put in. */
export const CONTROLS: Mutant[] = [
  { name: 'table', solve: byTable({}) },
  { name: 'search', solve: bySearch({ hope: soundHope }) },
];

export const MUTANTS: Record<string, Mutant[]> = {
  'a shape missing in some place': Object.entries(PLACES).flatMap(([where, matches]) =>
    TABLE.map((_, missing) => ({
      name: `shape ${missing} ${where}`,
      solve: byTable({ skips: (place) => place.shape === missing && matches(place) }),
    })),
  ),
  // Kept beside the true shape, a typo is harder to catch than in its place.
  'an extra, mistyped shape': TABLE.flatMap(typos).map((typo) => ({
    name: typo.join(' '),
    solve: byTable({ shapes: [...TABLE, typo] }),
  })),
  'cells read wrongly': Object.entries(READERS).map(([name, read]) => ({ name, solve: byTable({ read }) })),
  'a search that cuts corners': Object.entries(SEARCHES).map(([name, search]) => ({ name, solve: bySearch(search) })),
};

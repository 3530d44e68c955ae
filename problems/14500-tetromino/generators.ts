import { array, grid, type Random, transpose } from 'maxn/generators';
import { addDecoys, allCells, LARGEST, overwrite, type Position, plant, position, type Size } from './planting.ts';
import { type Board, type Cell, type Input, SHAPES, type Shape } from './shapes.ts';

export { explain } from './explain.ts';

type Params = Size & { index: number };
type Generator = (random: Random, params: Params) => Input;

const asInput = (board: Board): Input => ({ N: board.length, M: board[0]!.length, board });
const cycle = <T>(items: readonly T[], index: number): T => items[index % items.length]!;
const fourValues = (random: Random, min: number, max: number): number[] => array(4, () => random.int(min, max));

/** Piece values at which a legal placement can hold one, two or three decoys of 1000, but no more. */
const LEVELS = [
  [270, 320],
  [540, 590],
  [800, 850],
] as const;

function amongDecoys(random: Random, size: Size, piece: Cell[], values: number[]): Input {
  return asInput(addDecoys(plant(random, size, piece, values), random.shuffle(allCells(size))));
}

function eachShapeAt(down: Position, across: Position): Generator {
  return (random, params) => {
    const piece = position(random, params, cycle(SHAPES, params.index), down, across);
    const ceiling = random.pick([9, 99, LARGEST, LARGEST]);
    return amongDecoys(random, params, piece, fourValues(random, 2, ceiling));
  };
}

// For a shape that is missing or mistyped, whether everywhere, along one border or in one corner.
export const missesTopLeft = eachShapeAt('start', 'start');
export const missesTopRight = eachShapeAt('start', 'end');
export const missesBottomLeft = eachShapeAt('end', 'start');
export const missesBottomRight = eachShapeAt('end', 'end');

export const allOnes: Generator = (_random, { N, M }) => asInput(grid(N, M, () => 1));
export const allThousands: Generator = (_random, { N, M }) => asInput(grid(N, M, () => LARGEST));

/** Mostly 1s, so that neighbours tie and the best piece has to take in the smallest value. */
export const mishandlesTies: Generator = (random, { N, M }) =>
  asInput(grid(N, M, () => (random.chance(0.25) ? random.int(2, 3) : 1)));

/** Each shape away from the edges, with cells so poor that a greedy step or an early cut-off avoids them. */
export const growsGreedily: Generator = (random, params) => {
  const piece = position(random, params, cycle(SHAPES, params.index), 'inside', 'inside');
  const gaps = (cell: Cell): number =>
    piece.reduce((sum, other) => sum + Math.abs(cell[0] - other[0]) + Math.abs(cell[1] - other[1]), 0);
  const [, , ...ends] = piece.toSorted((a, b) => gaps(a) - gaps(b));
  const values = piece.map((cell) => (ends.includes(cell) ? random.int(600, 900) : random.int(20, 40)));
  const planted = plant(random, params, piece, values);
  // Tempting first steps: whatever touches just one end is raised above the piece's own middle.
  const beside = allCells(params).filter((cell) => ends.some((end) => distance(cell, end) === 1));
  addDecoys(planted, beside, 60);
  return asInput(addDecoys(planted, random.shuffle(allCells(params))));
};

function distance(a: Cell, b: Cell): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/**
 * The piece wins by 1, over rivals that come before it in any order of search. It holds the board's largest
 * values, so a bound that is even slightly too low cuts it off.
 */
export const prunesTooMuch: Generator = (random, params) => {
  const { index } = params;
  const piece = position(random, params, cycle(SHAPES, index * 5), 'inside', 'inside');
  const high = cycle([LARGEST, LARGEST, random.int(200, 999)], index);
  const values = index % 2 === 0 ? [high, high, high, high] : [high - 90, high, high, high - 90];
  const ceiling = index % 4 < 2 ? high : high - 1;
  const planted = plant(random, params, piece, values);
  const cells = random.shuffle(allCells(params));
  addDecoys(planted, cells, Math.floor((planted.sum - 1) / 4));
  return asInput(addDecoys(planted, cells, ceiling));
};

/**
 * Every large value lies in the first or the last row, short of its corners, with the best in the middle. A bound
 * from a largest value that overlooked that row cuts the search off at the first rival.
 */
export const overlooksARow: Generator = (random, { N, M, index }) => {
  const board = grid(N, M, () => random.int(2, 50));
  board[cycle([0, N - 1], index)] = array(M, (column) =>
    column === 0 || column === M - 1 ? 1 : 990 - Math.abs(2 * column - M),
  );
  return asInput(board);
};

export const overlooksAColumn: Generator = (random, { N, M, index }) =>
  asInput(transpose(overlooksARow(random, { N: M, M: N, index }).board));

/** Decoys in nearly every disconnected pattern: for diagonal steps, extra shapes and cells counted twice. */
export const countsFalseShapes: Generator = (random, params) => {
  const piece = position(random, params, random.pick(SHAPES), 'inside', 'inside');
  const [min, max] = cycle(LEVELS, params.index);
  return amongDecoys(random, params, piece, fourValues(random, min, max));
};

/** Decoys go along the edges first, where a piece that wraps round collects them from both sides. */
export const wrapsRoundEdges: Generator = (random, params) => {
  const { N, M, index } = params;
  const piece = position(random, params, random.pick(SHAPES), 'inside', 'inside');
  const [min, max] = cycle(LEVELS, index);
  const cells = random.shuffle(allCells(params));
  const edges = cells.filter(([row, column]) => row === 0 || row === N - 1 || column === 0 || column === M - 1);
  return asInput(addDecoys(plant(random, params, piece, fourValues(random, min, max)), [...edges, ...cells]));
};

/** The piece is at the far end of the longer side, for arrays and loops that end too soon. */
export const stopsShort: Generator = (random, params) => {
  const { N, M, index } = params;
  // First the straight piece that lies wholly in the last row or column, then the one that points at it.
  const straights: Shape[] = SHAPES.filter(({ name }) => name === 'I');
  const shape = cycle([...(N >= M ? straights : straights.toReversed()), random.pick(SHAPES)], index);
  const side = index % 2 === 0 ? 'end' : 'start';
  const piece = N >= M ? position(random, params, shape, 'end', side) : position(random, params, shape, side, 'end');
  const [min, max] = cycle(LEVELS, index);
  return amongDecoys(random, params, piece, fourValues(random, min, max));
};

/** The piece's cells rank below nearly half of the board, and no large cell is near them. */
export const startsFromLargest: Generator = (random, params) => {
  const piece = position(random, params, random.pick(SHAPES), 'inside', 'inside');
  const far = allCells(params).filter((cell) => piece.every((member) => distance(cell, member) > 3));
  return asInput(addDecoys(plant(random, params, piece, fourValues(random, 790, 810)), random.shuffle(far)));
};

/** Values climb in reading order, so the best so far keeps being beaten, last of all in the bottom right. */
export const rising: Generator = (random, params) => {
  const { N, M } = params;
  const board = grid(N, M, (row, column) => 1 + Math.floor(((row * M + column) * 990) / (N * M)));
  overwrite(board, position(random, params, random.pick(SHAPES), 'end', 'end'), fourValues(random, 995, LARGEST));
  return asInput(board);
};

/**
 * One 1000, among 1s in the bottom left, keeps "the sum so far plus the largest value for each cell to come" above
 * the answer, so that bound never cuts anything. The piece is in the top right.
 */
export const reliesOnPruning: Generator = (random, params) => {
  const piece = position(random, params, random.pick(SHAPES), 'start', 'end');
  const board = grid(params.N, params.M, (row, column) =>
    row >= params.N - 4 && column < 4 ? 1 : random.int(200, 210),
  );
  board[params.N - 1]![0] = LARGEST;
  overwrite(board, piece, fourValues(random, 300, 310));
  return asInput(board);
};

/** Over a megabyte at the largest size, and its very last cells are the only four 1000s that touch. */
export const truncatesInput: Generator = (random, { N, M }) => {
  // Runs of three in every other row, with one more 1000 above and below each gap.
  const isLargest = (row: number, column: number): boolean => (row % 2 === 0) !== (column % 4 === 3);
  const board = grid(N, M, (row, column) =>
    row < N - 2 && isLargest(row, column) ? LARGEST : random.int(100, LARGEST - 1),
  );
  board[N - 1]!.fill(LARGEST, M - 4);
  return asInput(board);
};

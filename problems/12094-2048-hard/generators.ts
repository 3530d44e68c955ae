import { array, grid, mirror, type Random, rotate, transpose } from 'maxn/generators';
import type { Board, Input } from '../12100-2048-easy/board.ts';
import type { FoundBoards } from '../12100-2048-easy/found-boards.ts';
import { missesTheFarWall } from '../12100-2048-easy/generators.ts';
import { MISSED_ORDERS, UNSOUND_PRUNINGS, WRONG_MERGES } from './found-boards.ts';

export {
  mishandlesLongLines,
  missesTheFarWall,
  needsAMerge,
  needsAMove,
  overflows,
  rising,
  validate,
} from '../12100-2048-easy/generators.ts';
export { explain } from './explain.ts';

type Generator = (random: Random, params: { N: number; index: number }) => Input;

const LARGEST = 1024;

const asInput = (board: Board): Input => ({ N: board.length, board });
const boardsOf = (table: FoundBoards): Board[] =>
  Object.values(table).map((picture) => picture.split(' / ').map((row) => row.split(' ').map(Number)));

/** The same game with the largest tiles that an input may have, which strains tables and narrow integers. */
function enlarged(board: Board): Board {
  const factor = LARGEST / Math.max(...board.flat());
  return board.map((row) => row.map((tile) => tile * factor));
}

/** The table's boards in turn, every other one enlarged. Past its end they come again, turned and flipped. */
function fromTable(table: FoundBoards): (random: Random, params: { index: number }) => Input {
  const boards = boardsOf(table);
  return (random, { index }) => {
    let board = boards[index % boards.length]!;
    if (index >= boards.length) {
      for (let turns = random.int(0, 3); turns > 0; turns--) board = rotate(board);
      if (random.chance(0.5)) board = mirror(board);
    }
    return asInput(index % 2 === 0 ? board : enlarged(board));
  };
}

export const prunesUnsoundly = fromTable(UNSOUND_PRUNINGS);
export const mergesWrongly = fromTable(WRONG_MERGES);
export const missesAnOrder = fromTable(MISSED_ORDERS);

/** A found board with empty lines put in. The game stays the same, but the tiles reach from wall to wall. */
export const slidesTooLittle: Generator = (random, { N, index }) => {
  const fitting = boardsOf(MISSED_ORDERS).filter((board) => board.length <= N);
  if (fitting.length === 0) return missesTheFarWall(random, { N, index });
  const small = random.pick(fitting);
  const [rows, columns] = array(2, () => {
    const inner = random.shuffle(array(N - 2, (line) => line + 1)).slice(0, small.length - 2);
    return [0, ...inner.sort((a, b) => a - b), N - 1];
  });
  return asInput(grid(N, N, (row, column) => small[rows!.indexOf(row)]?.[columns!.indexOf(column)] ?? 0));
};

/** 2 2 4 8 and so on, in the last row or column. From N = 11 up, all ten moves must be along that line. */
export const alwaysTurns: Generator = (_random, { N, index }) => {
  const chain = array(N, (cell) => (2 ** cell > LARGEST ? 0 : Math.max(2, 2 ** cell)));
  const board = [...grid(N - 1, N, () => 0), chain];
  return asInput(index % 2 === 0 ? board : transpose(board));
};

/**
 * A lone 1024 that nothing can match keeps the doubling bound above the answer until the last move. The small tiles
 * are few, so that they soon stop merging and skipping the moves that change nothing is enough.
 */
export const reliesOnTheBound: Generator = (random, { N }) => {
  const board = grid(N, N, () => (random.chance(0.06) ? 1 << random.int(1, 5) : 0));
  board[N - 1]![N - 1] = LARGEST;
  return asInput(board);
};

import { array, grid, mirror, Random, rotate } from 'maxn/generators';
import type { Board, Input } from './board.ts';
import { EARLY_STOPS, type FoundBoards, MISSED_ORDERS, REMEMBERED_BOARDS, WRONG_MERGES } from './found-boards.ts';

export { explain } from './explain.ts';

type Generator = (random: Random, params: { N: number; index: number }) => Input;

const LARGEST = 1024;

export function validate({ board }: Input): string | undefined {
  return board.some((row) => row.some((tile) => tile > 0)) ? undefined : 'the board has no tile';
}

const asInput = (board: Board): Input => ({ N: board.length, board });
const parse = (picture: string): Board => picture.split(' / ').map((row) => row.split(' ').map(Number));

/** The same game with larger tiles, so that every value up to 1024 has to merge somewhere. */
function scaled(random: Random, board: Board): Board {
  const doublings = random.int(0, Math.clz32(Math.max(...board.flat())) - Math.clz32(LARGEST));
  return board.map((row) => row.map((tile) => tile << doublings));
}

/** The table's boards in turn. Past its end they come again, turned and flipped. */
function fromTable(table: FoundBoards): (random: Random, params: { index: number }) => Input {
  const boards = Object.values(table).map(parse);
  return (random, { index }) => {
    let board = boards[index % boards.length]!;
    if (index >= boards.length) {
      for (let turns = random.int(0, 3); turns > 0; turns--) board = rotate(board);
      if (random.chance(0.5)) board = mirror(board);
    }
    return asInput(scaled(random, board));
  };
}

export const mergesWrongly = fromTable(WRONG_MERGES);
export const missesAnOrder = fromTable(MISSED_ORDERS);
export const remembersBoards = fromTable(REMEMBERED_BOARDS);
export const stopsEarly = fromTable(EARLY_STOPS);

/** One tile, the smallest or the largest, in the last cell: nothing merges, and on a 1 by 1 board nothing moves. */
export const needsAMerge: Generator = (_random, { N, index }) =>
  asInput(grid(N, N, (row, column) => (row + column < 2 * N - 2 ? 0 : index % 2 === 0 ? 2 : LARGEST)));

/** A full board on which no move changes anything. */
export const needsAMove: Generator = (random, { N }) =>
  asInput(grid(N, N, (row, column) => ((row + column) % 2 === 0 ? 2 : 4) << (2 * random.int(0, 4))));

/** A full board of equal tiles but for one, so that the tiles at the far wall have to merge too. */
export const missesTheFarWall: Generator = (random, { N, index }) => {
  const odd = index % (N * N);
  const tile = 2 << random.int(0, 8);
  const board = grid(N, N, (row, column) => (row * N + column === odd ? 2 * tile : tile));
  return asInput(board);
};

const HARD_BOARDS = Object.values(MISSED_ORDERS).map(parse);

/**
 * A found board with empty rows and columns put in, which leaves the game as it was. Its outer tiles end up
 * on the outer lines, and have a long way to slide.
 */
export const slidesTooLittle: Generator = (random, { N, index }) => {
  const fitting = HARD_BOARDS.filter((board) => board.length <= N);
  if (fitting.length === 0) return missesTheFarWall(random, { N, index });
  const small = scaled(random, random.pick(fitting));
  const lines = (): number[] => {
    const inner = random.shuffle(array(N - 2, (line) => line + 1)).slice(0, small.length - 2);
    return [0, ...inner.sort((a, b) => a - b), N - 1];
  };
  const rows = lines();
  const columns = lines();
  return asInput(grid(N, N, (row, column) => small[rows.indexOf(row)]?.[columns.indexOf(column)] ?? 0));
};

/** Many tiles of a few neighbouring values, so that long lines merge in many places at once. */
function crowded(random: Random, size: number): Board {
  const values = random.int(2, 8);
  const density = random.pick([0.4, 0.7, 0.9, 1]);
  const board = grid(size, size, () => (random.chance(density) ? 1 << random.int(1, values) : 0));
  board[size - 1]![size - 1] ||= 2;
  return scaled(random, board);
}

/** Crowded boards from the given seeds, and past their end from any seed. */
function fromSeeds(table: Record<string, number>): Generator {
  const seeds = Object.values(table);
  return (random, { N, index }) => asInput(crowded(index < seeds.length ? new Random(seeds[index]!) : random, N));
}

// Most crowded boards can be won in so many ways that they forgive any mistake. These seeds give ones that don't,
// at the sizes that problem.yaml asks for.
export const mishandlesLongLines = fromSeeds({
  'merges the first line from the wrong end': 480,
  'makes four moves': 1274,
  'skips the first row, moving left': 2194,
  'skips the last row, moving left': 3028,
  'skips the last row, moving right': 4492,
  'skips the last column, moving down': 5426,
  'skips the first column, moving up': 6319,
  'skips the last column, moving up': 7019,
});
export const mishandlesLongestLines = fromSeeds({
  'ignores the far cell, moving down': 8555,
  'looks for the largest tile below the first row': 8398,
  'skips the last column, moving up': 8147,
});

/** From 8 by 8 up the answer is 32768, one more than a 16-bit integer holds. */
export const overflows: Generator = (_random, { N }) => asInput(grid(N, N, () => LARGEST));

/** Tiles grow in reading order, so the answer is made from the last rows. */
export const rising: Generator = (_random, { N }) =>
  asInput(grid(N, N, (row, column) => 2 << Math.floor(((row * N + column) * 10) / (N * N))));

/**
 * Small tiles keep every move changing the board, and a lone 1024 in the last cell keeps every bound above the
 * answer. Nothing can match it, so it is also the answer that a solution scoring only merges overlooks.
 */
export const reliesOnPruning: Generator = (random, { N }) => {
  const board = grid(N, N, () => random.pick([0, 2, 4, 8, 16, 32]));
  board[N - 1]![N - 1] = LARGEST;
  return asInput(board);
};

import { DIRECTIONS, type Direction, slide } from '../12100-2048-easy/board.ts';

export const MOVES = 10;

export type Game = { largest: number; moves: Direction[] };

/** A game of at most `limit` moves that makes the largest tile. The tiles are laid out row by row. */
export function bestGame(size: number, tiles: number[], limit: number): Game {
  const area = size * size;
  const memory = new Int32Array((limit + 1) * area);
  const boards = Array.from({ length: limit + 1 }, (_, depth) => memory.subarray(depth * area, (depth + 1) * area));
  memory.set(tiles);

  const isNew = visitLog(area);
  const moves: Direction[] = [];
  let best: Game = { largest: Math.max(...tiles), moves: [] };

  function search(depth: number): void {
    const from = boards[depth]!;
    const movesLeft = limit - depth;
    if (movesLeft === 1) {
      // Most boards of a search are one move from its end, where looking is much cheaper than sliding.
      const last = moveThatMerges(best.largest, size, from);
      if (last) best = { largest: 2 * best.largest, moves: [...moves.slice(0, depth), last] };
      return;
    }
    if (!mightMake(2 * best.largest, from, movesLeft) || !isNew(from, movesLeft)) return;
    for (const direction of DIRECTIONS) {
      moves[depth] = direction;
      const largest = slide(size, from, boards[depth + 1]!, direction);
      if (largest > best.largest) best = { largest, moves: moves.slice(0, depth + 1) };
      search(depth + 1);
    }
  }

  if (limit > 0) search(0);
  return best;
}

/** Two tiles of this value merge if only empty cells lie between them. */
function moveThatMerges(tile: number, size: number, board: Int32Array): Direction | undefined {
  for (let cell = board.indexOf(tile); cell !== -1; cell = board.indexOf(tile, cell + 1)) {
    const rowEnd = cell - (cell % size) + size;
    if (firstTile(board, cell + 1, rowEnd, 1) === tile) return 'left';
    if (firstTile(board, cell + size, board.length, size) === tile) return 'up';
  }
  return undefined;
}

function firstTile(board: Int32Array, start: number, end: number, step: number): number {
  for (let cell = start; cell < end; cell += step) if (board[cell] !== 0) return board[cell]!;
  return 0;
}

/** A tile doubles at most once in a move, so the goal has to be a sum of tiles that are large enough already. */
function mightMake(goal: number, board: Int32Array, movesLeft: number): boolean {
  const tooSmall = Math.max(goal >> movesLeft, 1) - 1;
  let total = 0;
  // The mask zeroes the smaller powers of two, without a branch to mispredict.
  for (let cell = 0; cell < board.length; cell++) total += board[cell]! & ~tooSmall;
  return total >= goal;
}

/** Tells whether a board has more moves left than ever before. Its keys are whole boards, so none can collide. */
function visitLog(area: number): (board: Int32Array, movesLeft: number) => boolean {
  const mostMovesLeft = new Map<string, number>();
  const bytes = Buffer.alloc(area);
  return (board, movesLeft) => {
    for (let cell = 0; cell < area; cell++) bytes[cell] = Math.clz32(board[cell]!);
    const key = bytes.toString('latin1');
    if ((mostMovesLeft.get(key) ?? 0) >= movesLeft) return false;
    mostMovesLeft.set(key, movesLeft);
    return true;
  };
}

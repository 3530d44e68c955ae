import { array } from 'maxn/generators';
import { DIRECTIONS, type Direction, type Input, MOVES, slide } from './board.ts';

type Position = { tiles: Int32Array; largest: number; reachedBy?: { move: Direction; from: Position } };

/** A shortest way to the largest tile, board by board. */
export function explain({ N, board }: Input): string {
  const goal = earliestBest(N, board.flat());
  const game = gameUpTo(goal);
  const moves = game.flatMap(({ reachedBy }) => reachedBy?.move ?? []);
  const summary =
    moves.length === 0
      ? `No ${MOVES} moves make a tile larger than the ${goal.largest} that is already there`
      : `${goal.largest} takes ${moves.length} ${moves.length === 1 ? 'move' : 'moves'}: ${moves.join(', ')}`;

  const width = String(goal.largest).length;
  const pictures = game.map(({ tiles, reachedBy }, number) => {
    const rows = array(N, (row) => array(N, (column) => String(tiles[row * N + column] || '.').padStart(width)));
    const heading = reachedBy ? `${number}. ${reachedBy.move}` : 'start';
    return [heading, ...rows.map((row) => `  ${row.join(' ')}`)].join('\n');
  });
  return [summary, ...pictures].join('\n\n');
}

/** Breadth first, so the first position to hold the largest tile is one of the nearest. */
function earliestBest(size: number, tiles: number[]): Position {
  let best: Position = { tiles: Int32Array.from(tiles), largest: Math.max(...tiles) };
  let positions = [best];
  for (let depth = 0; depth < MOVES; depth++) {
    positions = positions.flatMap((from) => DIRECTIONS.map((move) => play(size, from, move)));
    for (const position of positions) if (position.largest > best.largest) best = position;
  }
  return best;
}

function play(size: number, from: Position, move: Direction): Position {
  const tiles = new Int32Array(size * size);
  const largest = Math.max(from.largest, slide(size, from.tiles, tiles, move));
  return { tiles, largest, reachedBy: { move, from } };
}

function gameUpTo(position: Position): Position[] {
  return position.reachedBy ? [...gameUpTo(position.reachedBy.from), position] : [position];
}

import { array } from 'maxn/generators';
import { type Input, slide } from '../12100-2048-easy/board.ts';
import { bestGame, type Game, MOVES } from './search.ts';

/** A shortest way to the largest tile, board by board. */
export function explain({ N, board }: Input): string {
  const { largest, moves } = shortestBestGame(N, board.flat());
  const summary =
    moves.length === 0
      ? `No ${MOVES} moves make a tile larger than the ${largest} that is already there`
      : `${largest} takes ${moves.length} ${moves.length === 1 ? 'move' : 'moves'}: ${moves.join(', ')}`;

  const width = String(largest).length;
  const draw = (heading: string, tiles: Int32Array): string => {
    const rows = array(N, (row) => array(N, (column) => String(tiles[row * N + column] || '.').padStart(width)));
    return [heading, ...rows.map((row) => `  ${row.join(' ')}`)].join('\n');
  };

  const tiles = Int32Array.from(board.flat());
  const pictures = [draw('start', tiles)];
  for (const move of moves) {
    slide(N, tiles.slice(), tiles, move);
    pictures.push(draw(`${pictures.length}. ${move}`, tiles));
  }
  return [summary, ...pictures].join('\n\n');
}

function shortestBestGame(size: number, tiles: number[]): Game {
  let game = bestGame(size, tiles, MOVES);
  while (game.moves.length > 0) {
    const shorter = bestGame(size, tiles, game.moves.length - 1);
    if (shorter.largest < game.largest) break;
    game = shorter;
  }
  return game;
}

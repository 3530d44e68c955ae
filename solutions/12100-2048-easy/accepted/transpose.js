// Slides rows left or right, and gets up and down by transposing the board first.
const [, ...lines] = require('node:fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n');

function slideLeft(row) {
  const tiles = row.filter((tile) => tile > 0);
  for (let at = 0; at + 1 < tiles.length; at++) {
    if (tiles[at] === tiles[at + 1]) tiles.splice(at, 2, 2 * tiles[at]);
  }
  return row.map((_, at) => tiles[at] ?? 0);
}

const slideRight = (row) => slideLeft(row.toReversed()).reverse();
const transpose = (board) => board.map((_, column) => board.map((row) => row[column]));

function search(board, moves) {
  if (moves === 0) return Math.max(...board.map((row) => Math.max(...row)));
  const next = [board, transpose(board)].flatMap((rows) => [rows.map(slideLeft), rows.map(slideRight)]);
  return Math.max(...next.map((after) => search(after, moves - 1)));
}

const start = lines.map((line) => line.split(' ').map(Number));
console.log(search(start, 5));

// Walks every path of four cells, and no path makes a T.
const [[n, m], ...board] = require('node:fs')
  .readFileSync(0, 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' ').map(Number));

function walk(row, column, cells) {
  if (row < 0 || row >= n || column < 0 || column >= m || board[row][column] === 0) return -4000;
  const value = board[row][column];
  if (cells === 1) return value;
  board[row][column] = 0;
  const rest = Math.max(
    walk(row - 1, column, cells - 1),
    walk(row + 1, column, cells - 1),
    walk(row, column - 1, cells - 1),
    walk(row, column + 1, cells - 1),
  );
  board[row][column] = value;
  return value + rest;
}

let best = 0;
for (let row = 0; row < n; row++) {
  for (let column = 0; column < m; column++) best = Math.max(best, walk(row, column, 4));
}
console.log(best);

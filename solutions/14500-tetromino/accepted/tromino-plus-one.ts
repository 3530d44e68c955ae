// Every tetromino is three cells, in a line or a corner, and one more beside them. A script that reads stdin.
import { readFileSync } from 'node:fs';

const [header = [], ...rows] = readFileSync(0, 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split(' ').map(Number));
const [n = 0, m = 0] = header;

// A margin of two cells that spoil any sum stands in for bounds checks.
const width = m + 4;
const board = new Int32Array((n + 4) * width).fill(-4000);
for (const [row, values] of rows.entries()) board.set(values, (row + 2) * width + 2);

const steps: number[] = [-width, -1, 1, width];
let best = 0;
for (const [index, first] of steps.entries()) {
  for (const second of steps.slice(index + 1)) {
    const tromino = [0, first, second];
    const beside = tromino.flatMap((cell) => steps.map((step) => cell + step)).filter((at) => !tromino.includes(at));
    for (let middle = 2 * width; middle < (n + 2) * width; middle++) {
      const sum = board[middle]! + board[middle + first]! + board[middle + second]!;
      for (const fourth of beside) best = Math.max(best, sum + board[middle + fourth]!);
    }
  }
}
console.log(best);

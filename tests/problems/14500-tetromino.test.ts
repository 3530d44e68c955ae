import { readFileSync } from 'node:fs';
import { grid, Random } from 'maxn/generators';
import { describe, expect, test } from 'vitest';
import { solve as brute } from '../../problems/14500-tetromino/brute.ts';
import * as exported from '../../problems/14500-tetromino/generators.ts';
import { solve as reference } from '../../problems/14500-tetromino/reference.ts';

const { explain, ...generators } = exported;

const print = ({ N, M, board }) => `${N} ${M}\n${board.map((row) => `${row.join(' ')}\n`).join('')}`;
const sample = (file) =>
  readFileSync(new URL(`../../problems/14500-tetromino/samples/${file}`, import.meta.url), 'utf8');

function randomInput(seed, longestSide) {
  const random = new Random(seed);
  const [N, M] = [random.int(4, longestSide), random.int(4, longestSide)];
  const largest = random.pick([2, 10, 1000]);
  return { N, M, board: grid(N, M, () => random.int(1, largest)) };
}

describe.each([
  ['reference', reference],
  ['brute force', brute],
])('the %s', (_name, solve) => {
  test.each([1, 2, 3])('answers sample %i', (number) => {
    expect(solve(sample(`${number}.in`))).toBe(Number(sample(`${number}.out`)));
  });

  test('knows the mirror of S', () => {
    expect(solve('4 4\n2 2 1 1\n1 2 2 1\n1 1 1 1\n1 1 1 1\n')).toBe(8);
  });

  test('reads CRLF with no final newline', () => {
    expect(solve('4 4\r\n1 1 1 1\r\n1 1 1 1\r\n1 1 1 1\r\n1 1 1 1000')).toBe(1003);
  });
});

test('the reference agrees with brute force on small boards', () => {
  for (let seed = 0; seed < 500; seed++) {
    const input = print(randomInput(seed, 7));
    expect(reference(input), input).toBe(brute(input));
  }
});

test.each(Object.keys(generators))('%s makes a valid board at any size and index', (name) => {
  for (let index = 0; index < 25; index++) {
    const [N, M] = [4 + (index % 5), 4 + Math.floor(index / 5)];
    const input = generators[name](new Random(`${name}/${index}`), { N, M, index });
    expect(input).toMatchObject({ N, M });
    expect(input.board.map((row) => row.length)).toEqual(Array(N).fill(M));
    expect(input.board.flat().filter((value) => !Number.isInteger(value) || value < 1 || value > 1000)).toEqual([]);
    expect(reference(print(input))).toBe(brute(print(input)));
  }
});

describe('the explanation', () => {
  test('marks the best piece', () => {
    const board = grid(4, 4, () => 1);
    board[1] = [1, 20, 30, 1];
    board[2] = [1, 1, 5, 6];
    expect(explain({ N: 4, M: 4, board }).split('\n')).toEqual([
      'The best piece is the Z in brackets: 20 + 30 + 5 + 6 = 61',
      '  |  1   2   3   4',
      '--+----------------',
      '1 |  1   1   1   1',
      '2 |  1 [20][30]  1',
      '3 |  1   1  [5] [6]',
      '4 |  1   1   1   1',
    ]);
  });

  test('marks four cells that add up to the answer', () => {
    for (let seed = 0; seed < 100; seed++) {
      const input = randomInput(seed, 25);
      const marked = [...explain(input).matchAll(/\[(\d+)]/g)].map((match) => Number(match[1]));
      expect(marked).toHaveLength(4);
      expect(marked.reduce((sum, value) => sum + value)).toBe(reference(print(input)));
    }
  });

  test('crops a large board to a window that fits a terminal', () => {
    const board = grid(500, 500, (row, column) => (row === 499 && column >= 200 && column < 204 ? 1000 : 999));
    const lines = explain({ N: 500, M: 500, board }).split('\n');
    expect(lines.at(-1)).toBe('Rows 491 to 500 of 500, columns 198 to 207 of 500');
    expect(lines).toHaveLength(14);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(80);
  });
});

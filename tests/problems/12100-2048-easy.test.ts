import { readFileSync } from 'node:fs';
import { grid, Random } from 'maxn/generators';
import { describe, expect, test } from 'vitest';
import { solve as brute } from '../../problems/12100-2048-easy/brute.ts';
import * as found from '../../problems/12100-2048-easy/found-boards.ts';
import * as exported from '../../problems/12100-2048-easy/generators.ts';
import { solve as reference } from '../../problems/12100-2048-easy/reference.ts';
import { testSetOf } from '../support/test-set.ts';

const { explain, validate, ...generators } = exported;
const TILES = [0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];

const print = ({ N, board }) => `${N}\n${board.map((row) => `${row.join(' ')}\n`).join('')}`;
const sample = (file) =>
  readFileSync(new URL(`../../problems/12100-2048-easy/samples/${file}`, import.meta.url), 'utf8');

function smallInput(seed) {
  const random = new Random(seed);
  const N = random.int(1, 5);
  const tiles = TILES.slice(0, random.int(2, 7));
  const board = grid(N, N, () => random.pick(tiles));
  board[random.int(0, N - 1)][random.int(0, N - 1)] = 2;
  return { N, board };
}

describe.each([
  ['reference', reference],
  ['brute force', brute],
])('the %s', (_name, solve) => {
  test.each([1, 2, 3])('answers sample %i', (number) => {
    expect(solve(sample(`${number}.in`))).toBe(Number(sample(`${number}.out`)));
  });

  test('returns to a board by a shorter way', () => {
    expect(solve('3\n0 0 0\n0 2 4\n8 0 2\n')).toBe(16);
  });

  test('doubles 1024 five times and no more', () => {
    expect(solve(print({ N: 8, board: grid(8, 8, () => 1024) }))).toBe(32768);
  });
});

test('the reference agrees with brute force on small boards', () => {
  for (let seed = 0; seed < 150; seed++) {
    const input = print(smallInput(seed));
    expect(reference(input), input).toBe(brute(input));
  }
});

test('the tests hold every found board', async () => {
  const tests = await testSetOf('12100');
  const fromTables = tests.filter(({ name }) => /^(merges|revisits|pruning|move-orders)\b/.test(name));
  expect(fromTables).toHaveLength(Object.values(found).flatMap(Object.keys).length);
  for (const { input, answer } of fromTables) expect(brute(input), input).toBe(Number(answer));
}, 60_000);

test.each(Object.keys(generators))('%s makes a valid board at any size and index', (name) => {
  for (let index = 0; index < 60; index++) {
    const input = generators[name](new Random(`${name}/${index}`), { N: 1 + (index % 20), index });
    expect(input.board.map((row) => row.length)).toEqual(Array(input.N).fill(input.N));
    expect(input.board.flat().filter((tile) => !TILES.includes(tile))).toEqual([]);
    expect(validate(input)).toBeUndefined();
  }
});

test('a board without a tile is invalid', () => {
  expect(validate({ N: 2, board: grid(2, 2, () => 0) })).toBe('the board has no tile');
});

describe('the explanation', () => {
  test('shows a shortest game board by board', () => {
    const board = [[2, 2, 4, 2, 4, 4], ...grid(5, 6, () => 0)];
    const [summary, start, first] = explain({ N: 6, board }).split('\n\n');
    expect(summary).toBe('8 takes 1 move: left');
    expect(start.split('\n').slice(0, 3)).toEqual(['start', '  2 2 4 2 4 4', '  . . . . . .']);
    expect(first.split('\n').slice(0, 2)).toEqual(['1. left', '  4 4 2 8 . .']);
  });

  test('reaches the answer on its last board and no sooner', () => {
    for (let seed = 0; seed < 60; seed++) {
      const input = smallInput(seed);
      const [, ...pictures] = explain(input).split('\n\n');
      const largest = pictures.map((picture) => Math.max(...picture.replace(/.*\n/, '').match(/\d+/g).map(Number)));
      expect(largest.indexOf(reference(print(input)))).toBe(pictures.length - 1);
    }
  });
});

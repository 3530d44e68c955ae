import { readFileSync } from 'node:fs';
import { grid, Random } from 'maxn/generators';
import { beforeAll, describe, expect, test } from 'vitest';
import { solve as brute } from '../../problems/12094-2048-hard/brute.ts';
import * as found from '../../problems/12094-2048-hard/found-boards.ts';
import * as exported from '../../problems/12094-2048-hard/generators.ts';
import { solve as reference } from '../../problems/12094-2048-hard/reference.ts';
import { testSetOf } from '../support/test-set.ts';
import { CONTROLS, MUTANTS, SHORT_ARRAYS } from './12094-mutants.ts';
import { survivors } from './mutants/mutant.ts';

const { explain, validate, ...generators } = exported;
const TILES = [0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024];

const print = ({ N, board }) => `${N}\n${board.map((row) => `${row.join(' ')}\n`).join('')}`;
const sample = (file) =>
  readFileSync(new URL(`../../problems/12094-2048-hard/samples/${file}`, import.meta.url), 'utf8');

function smallInput(seed) {
  const random = new Random(seed);
  const N = random.int(1, 4);
  const tiles = TILES.slice(0, random.int(2, 7));
  const board = grid(N, N, () => random.pick(tiles));
  board[random.int(0, N - 1)][random.int(0, N - 1)] = 2;
  return { N, board };
}

test.each([1, 2, 3])('the reference and brute force answer sample %i', (number) => {
  const [input, answer] = [sample(`${number}.in`), Number(sample(`${number}.out`))];
  expect([reference(input), brute(input)]).toEqual([answer, answer]);
});

test('the reference agrees with brute force on small boards', () => {
  for (let seed = 0; seed < 50; seed++) {
    const input = print(smallInput(seed));
    expect(reference(input), input).toBe(brute(input));
  }
}, 60_000);

test.each(Object.keys(generators))('%s makes a valid board at any size and index', (name) => {
  for (let index = 0; index < 40; index++) {
    const input = generators[name](new Random(`${name}/${index}`), { N: 1 + (index % 20), index });
    expect(input.board.map((row) => row.length)).toEqual(Array(input.N).fill(input.N));
    expect(input.board.flat().filter((tile) => !TILES.includes(tile))).toEqual([]);
    expect(validate(input)).toBeUndefined();
  }
});

describe('the explanation', () => {
  test('can take all ten moves', () => {
    const [summary] = explain(generators.alwaysTurns(new Random(0), { N: 11, index: 0 })).split('\n');
    expect(summary).toBe(`2048 takes 10 moves: ${Array(10).fill('left').join(', ')}`);
  });

  test('takes no more moves than it must', () => {
    const board = [
      [2, 0, 0],
      [0, 0, 0],
      [2, 0, 0],
    ];
    expect(explain({ N: 3, board })).toMatch(/^4 takes 1 move: up\n\nstart\n {2}2 \. \.\n/);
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

describe('the tests', { timeout: 60_000 }, () => {
  let tests = [];
  const inGroups = (pattern) => tests.filter(({ name }) => pattern.test(name));
  const fromTables = () => inGroups(/^(pruning|merges|move-orders)\b/);
  const fourByFour = (some) => some.filter(({ input }) => input.startsWith('4\n'));
  beforeAll(async () => {
    tests = await testSetOf('12094');
  }, 60_000);

  test('hold every found board', () => {
    expect(fromTables()).toHaveLength(Object.values(found).flatMap(Object.keys).length);
  });

  test('have answers that 16 bits cannot hold', () => {
    expect(inGroups(/^(overflow|max-equal)\b/).map(({ answer }) => Number(answer))).toEqual([65536, 262144]);
  });

  // This checks the reference on the boards that punish pruning, and that the mutants die of their own faults.
  test('accept the solvers that the mutants are made from', () => {
    expect(survivors(CONTROLS, fourByFour(inGroups(/^(pruning|merges)\b/)))).toEqual(CONTROLS.map(({ name }) => name));
  });

  test.each(Object.keys(MUTANTS))('reject %s', (kind) => {
    expect(MUTANTS[kind].length).toBeGreaterThan(0);
    expect(survivors(MUTANTS[kind], fromTables())).toEqual([]);
  });

  test('reject arrays that are one short', () => {
    expect(survivors(SHORT_ARRAYS, inGroups(/^max-sparse\b/))).toEqual([]);
  });
});

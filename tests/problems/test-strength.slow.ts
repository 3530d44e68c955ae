import { beforeAll, describe, expect, test } from 'vitest';
import { testSetOf } from '../support/test-set.ts';
import * as game from './mutants/2048.ts';
import { survivors } from './mutants/mutant.ts';
import * as tetromino from './mutants/tetromino.ts';

describe.each([
  { id: '12100', ...game },
  { id: '14500', ...tetromino },
])('the tests of $id', { timeout: 60_000 }, ({ id, CONTROLS, MUTANTS }) => {
  let tests = [];
  beforeAll(async () => {
    tests = await testSetOf(id);
  }, 60_000);

  // Otherwise a slip in the shared solvers would kill every mutant for the wrong reason.
  test('accept the solvers that the mutants are made from', () => {
    const small = tests.filter(({ input }) => input.length < 150);
    expect(small.length).toBeGreaterThan(50);
    expect(survivors(CONTROLS, small)).toEqual(CONTROLS.map(({ name }) => name));
  });

  test.each(Object.keys(MUTANTS))('reject %s', (kind) => {
    expect(MUTANTS[kind].length).toBeGreaterThan(0);
    expect(survivors(MUTANTS[kind], tests)).toEqual([]);
  });
});

import { expect, test } from 'vitest';
import { array, grid, mirror, Random, rotate, transpose } from '../../generators/index.ts';

test('what a seed draws is fixed, because stored problems depend on it', () => {
  const random = new Random('fixed');
  const draws = [
    random.int(1, 1000),
    random.int(0, 2 ** 50),
    random.pick([...'abc']),
    random.chance(0.5),
    random.float(),
  ];
  expect([...draws, random.shuffle([1, 2, 3, 4])]).toMatchInlineSnapshot(`
    [
      745,
      825569995411965,
      "c",
      false,
      0.9112367914058268,
      [
        2,
        1,
        3,
        4,
      ],
    ]
  `);
});

test('neighbouring seeds give unrelated first draws', () => {
  const firsts = array(2000, (seed) => new Random(`group/${seed}`).float());
  const steps = firsts.slice(1).map((draw, at) => Math.abs(draw - firsts[at]));
  // Independent draws lie a third apart on average.
  expect(steps.reduce((a, b) => a + b) / steps.length).toBeCloseTo(1 / 3, 1);
});

test('int reaches both ends and nothing beyond', () => {
  const random = new Random(1);
  expect(new Set(array(200, () => random.int(-2, 2)))).toEqual(new Set([-2, -1, 0, 1, 2]));
  expect(() => random.int(3, 2)).toThrow('random.int(3, 2)');
});

test('grids turn and flip', () => {
  const cells = grid(2, 3, (row, column) => 10 * row + column);
  expect(transpose(cells).join(' ')).toBe('0,10 1,11 2,12');
  expect(mirror(cells).join(' ')).toBe('2,1,0 12,11,10');
  expect(rotate(cells).join(' ')).toBe('10,0 11,1 12,2');
});

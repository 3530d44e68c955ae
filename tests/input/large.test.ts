import fc from 'fast-check';
import { expect, test } from 'vitest';
import { array, Random } from '../../generators/index.ts';
import { declaredModel } from '../../judge/input/declared/model.ts';
import { Printer, textAsString } from '../../judge/input/printer.ts';
import { declare } from '../support/kinds.ts';

test('a long row is printed as a short one would be', () => {
  const value = fc.oneof(fc.maxSafeInteger(), fc.integer({ min: -10, max: 10 }), fc.bigInt(), fc.constant('한'));
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 50 }), fc.constantFrom(' ', '\n'), (values, separator) => {
      const [printer, row] = [new Printer(), array(2 ** 18, (at) => values[at % values.length])];
      printer.write('first\n');
      printer.writeRow(row, separator);
      printer.write('last\n');
      expect(textAsString(printer.finish()) === `first\n${row.join(separator)}\nlast\n`).toBe(true);
    }),
    { seed: 1, numRuns: 4, examples: [[[0, -0, 9, 10, 999_999_999_999_999, 1e15, 2 ** 53 - 1, 1 - 2 ** 53], ' ']] },
  );
});

const SUMS = ['line: [N: 1..1e9]', 'array: { name: a, length: N, each: 1..1e9 }'];

test('an overflow in a long array is shrunk without trying any long candidate', async () => {
  const random = new Random(1);
  const text = `300000\n${array(300_000, () => random.int(1, 1e9)).join(' ')}\n`;
  const lengths = [];
  const best = await declaredModel(await declare(...SUMS)).shrink(text, async (candidate) => {
    const values = candidate.split('\n')[1].split(' ').map(Number);
    lengths.push(values.length);
    return values.reduce((sum, value) => sum + value) >= 2 ** 31;
  });
  expect([best.N, Math.max(...lengths) <= 64]).toEqual([3, true]);
});

test('a short text that claims a huge length is refused at its end', async () => {
  await expect(declaredModel(await declare(...SUMS)).validate('30000000\n1 2')).rejects.toThrow(
    'line 2, column 4: the line ends before a[2]',
  );
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../judge/check/compare.ts';
import { fileWith } from '../support/files.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const compared = (answer, output, mode = 'default') => compare(bytes(answer), bytes(output), mode);
const onDisk = (text) => ({ path: fileWith('text', bytes(text)), length: text.length });

test.each([
  ['1 2\n3\n', '1 2\r\n3\r\n', 'AC'],
  ['1 2\n3\n', '1 2  \n3 \n', 'AC'],
  ['1 2\n3\n', '1\n2 3', 'AC'],
  ['1\n', '1\n\n \t\n', 'AC'],
  ['', '\n', 'AC'],
  ['1\n', '\n1\n', 'PE'],
  ['1\n', ' 1\n', 'PE'],
  ['1 2\n', '1  2\n', 'PE'],
  ['1 2\n', '1\t2\n', 'PE'],
  ['1\n2\n', '1\n\n2\n', 'PE'],
  ['45\n', '45.0\n', 'WA'],
  ['12\n', '1 2\n', 'WA'],
  ['1\n', '1 1\n', 'WA'],
  ['1\n', '1\0\n', 'WA'],
  ['1\n', '', 'WA'],
  ['YES\n', 'yes\n', 'WA'],
  ['\xfe\n', '\xff\n', 'WA'],
])('by default, %j against %j is %s', (answer, output, verdict) => {
  expect(compared(answer, output).verdict).toBe(verdict);
});

test('tokens forgives all whitespace, and exact none', () => {
  expect(compared('1 2\n', '\n 1\t\t2', 'tokens').verdict).toBe('AC');
  expect(compared('1 2\n', '1 2', 'exact').verdict).toBe('PE');
  expect(compared('1 2\n', '1 2\n', 'exact').verdict).toBe('AC');
});

test.each([
  ['0.5', '0.500001', 'AC'],
  ['1000000', '1.000001e6', 'AC'],
  ['0', '-0.0', 'AC'],
  ['case 1.0', 'case 1', 'AC'],
  ['0.5', '0.500002', 'WA'],
  ['16', '0x10', 'WA'],
  ['1e999', '2e999', 'WA'],
  ...['nan', 'inf', 'Infinity', '1e999', '', '0.5x'].map((output) => ['0.5', output, 'WA']),
])('under a tolerance of 1e-6, %j against %j is %s', (answer, output, verdict) => {
  expect(compared(answer, output, { tolerance: 1e-6 }).verdict).toBe(verdict);
});

test('the first difference is located, and shown around the byte that differs', () => {
  expect(compared('1 2\n3 4\n', '1 2\n3 \xff\n').difference).toEqual({
    line: 2,
    token: 4,
    expected: '4',
    actual: '\\xFF',
  });
  expect(compared('1\n2\n', '1\n').difference).toMatchObject({ line: 2, expected: '2', actual: null });
  const { expected, actual } = compared(`${'a'.repeat(5000)}X${'b'.repeat(5000)}`, `${'a'.repeat(5000)}Y`).difference;
  expect(expected).toMatch(/^…a{30}Xb{30}…$/);
  expect(actual).toMatch(/^…a{30}Y$/);
});

describe('against a plain model', () => {
  const text = fc.string({ unit: fc.constantFrom('1', '2', ' ', '\n', '\r\n', '\t'), maxLength: 7 });
  const tokens = (given) => given.split(/\s+/).filter(Boolean).join(' ');
  const lenient = (given) =>
    given
      .trimEnd()
      .replace(/[ \t\r]*\n/g, '\0')
      .replace(/\0/g, ' ');
  // Within one gap, the order of tabs and spaces is not told apart.
  const gapsSorted = (given) => lenient(given).replace(/\s+/g, (gap) => [...gap].sort().join(''));
  const model = (a, b) => (tokens(a) !== tokens(b) ? 'WA' : gapsSorted(a) === gapsSorted(b) ? 'AC' : 'PE');

  test('short texts get the same verdict', () => {
    fc.assert(
      fc.property(text, text, (a, b) => compared(a, b).verdict === model(a, b)),
      { seed: 1, numRuns: 20_000 },
    );
  });

  test('so do texts in files, wherever a chunk ends', () => {
    const padding = fc.integer({ min: 2 ** 18 - 6, max: 2 ** 18 }).map((length) => '1'.repeat(length));
    fc.assert(
      fc.property(padding, text, text, (start, a, b) => {
        expect(compare(onDisk(start + a), onDisk(start + b), 'default').verdict).toBe(model(`1${a}`, `1${b}`));
        expect(compare(onDisk(start + a), bytes(start + a), 'exact').verdict).toBe('AC');
      }),
      { seed: 2, numRuns: 30 },
    );
  });
});

test.each([
  [{}, 'Yes 1\n', ' yES\n\n1', 'AC'],
  [{}, '1', '1.0', 'WA'],
  [{}, 'a', 'a b', 'WA'],
  [{}, '[', '{', 'WA'],
  [{ caseSensitive: true }, 'Yes', 'yes', 'WA'],
  [{ spaceSensitive: true }, 'A b\n', 'a B\n', 'AC'],
  [{ spaceSensitive: true }, 'a b\n', 'a b', 'WA'],
  [{ spaceSensitive: true }, 'a \tb', 'a\t b', 'WA'],
  [{ absoluteTolerance: 0.5 }, '100 x', '1.005e2 X', 'AC'],
  [{ absoluteTolerance: 0.5 }, '100', '101', 'WA'],
  [{ relativeTolerance: 0.5 }, '100', '150', 'AC'],
  [{ relativeTolerance: 0.5 }, '0', '0.1', 'WA'],
  [{ absoluteTolerance: 1, relativeTolerance: 1 }, '1', 'nan', 'WA'],
  [{ relativeTolerance: 1 }, '1e999', '5', 'WA'],
])("Kattis's comparison with %j of %j and %j gives %s", (kattis, answer, output, verdict) => {
  expect(compare(Buffer.from(answer), Buffer.from(output), { kattis }).verdict).toBe(verdict);
});

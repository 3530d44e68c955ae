import { expect, test } from 'vitest';
import { failureByComparison } from '../../judge/check/failures.ts';
import { detailLines } from '../../judge/report/failure.ts';
import { styleFor } from '../../judge/report/style.ts';
import { fileWith } from '../support/files.ts';

const detailsOf = (answer, output) => failureByComparison(Buffer.from(answer), Buffer.from(output), 'default').details;
const shown = (answer, output) => detailLines(styleFor(false), detailsOf(answer, output)).map((line) => line.slice(5));

test('a wrong line is shown with its neighbours on both sides', () => {
  expect(shown('a\nb\nc\nd 1\ne\nf\ng\n', 'a\nb\nc\nd 2\ne\n')).toEqual([
    'differs   line 4 has 2 where the answer has 1',
    'expected    2 | b',
    '            3 | c',
    '          > 4 | d 1',
    '            5 | e',
    '            6 | f',
    'actual      2 | b',
    '            3 | c',
    '          > 4 | d 2',
    '            5 | e',
  ]);
});

test('an output that ends early says so', () => {
  expect(shown('1\n2\n3\n', '1\n2\n').at(-1)).toBe('          > 3 | (nothing more)');
});

test('one token needs no excerpt', () => {
  expect(shown('8\n', '7\n')).toEqual(['expected  8', 'actual    7']);
});

test('a long line of a large file is cut around the difference, between characters', () => {
  const text = (middle) => `first\n${'가나 '.repeat(100_000)}${middle} ${'다 '.repeat(100_000)}\n`;
  const asFile = (content) => ({ path: fileWith('text', content), length: Buffer.byteLength(content) });
  const { excerpts } = failureByComparison(asFile(text('right')), asFile(text('wrong')), 'default').details;
  expect(excerpts.actual).toEqual({ firstLine: 2, line: 2, lines: [expect.stringMatching(/^…[가나 ]+wrong[다 ]+…$/)] });
});

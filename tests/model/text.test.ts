import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellCommand, sortNaturally } from '../../judge/model/text.ts';
import { parseMB, parseMs } from '../../judge/model/units.ts';
import { safe } from '../../judge/report/style.ts';

test('a time or a size reads the same however it is spelt', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100_000 }), (count) => {
      expect([`${count}ms`, `${count / 1000}s`, ` ${count / 1000} S `].map(parseMs)).toEqual([count, count, count]);
      expect([`${count}MB`, `${count} mb`, `${count * 1024}KB`].map(parseMB)).toEqual([count, count, count]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each(['2', '0s', '-1s', 's', '2 weeks', '1e9s', '2constructor', '99999h'])('%j is not a time', (text) => {
  expect(() => parseMs(text)).toThrow(`"${text}" is not a time`);
});

test('a shell reads a replay command back as the same words', () => {
  const word = fc.string({ unit: fc.constantFrom(...`a가 '"$\`\\*?;&|~#=!\n\u2005（{`), maxLength: 6 });
  const words = fc.sample(word, { seed: 2, numRuns: 300 });
  const printed = execFileSync('sh', ['-c', shellCommand(['printf', '%s\\0', ...words])], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('numbers in names sort by value', () => {
  expect(sortNaturally(['10.in', 'b1.in', '2.in', 'a10.in', 'a9.in'])).toEqual([
    '2.in',
    '10.in',
    'a9.in',
    'a10.in',
    'b1.in',
  ]);
});

test('no control character reaches a terminal', () => {
  expect(safe('\x1b[2J\x9b\x07\r\u202e가\tb\n')).toBe('\\x1B[2J\\x9B\\x07\\x0D\\u202E가\tb\n');
});

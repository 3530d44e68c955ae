// Python runs here without its limit on the digits of an integer. This tells when a judge that has the limit may differ.
import { type Content, chunksOf } from '../files/content.ts';
import type { Build } from '../languages/language.ts';
import type { Test } from '../prepare/test.ts';

const MOST_DIGITS = 4300;

const isDigit = (byte: number | undefined): boolean => byte !== undefined && byte >= 0x30 && byte <= 0x39;

/** Such a number covers one of any bytes that lie that far apart, so the others are looked at only around a digit. */
function hasLongNumber(content: Content): boolean {
  if (content.length <= MOST_DIGITS) return false;
  for (const chunk of chunksOf(content)) {
    for (let at = 0; at < chunk.length; at += MOST_DIGITS) {
      let [start, end] = [at, at];
      while (isDigit(chunk[end])) end++;
      while (end > at && isDigit(chunk[start - 1])) start--;
      if (end - start > MOST_DIGITS) return true;
    }
  }
  return false;
}

export function longIntegerNotes({ language, source }: Build, tests: Test[]): string[] {
  if (!['python', 'pypy'].includes(language.id) || source.text.includes('set_int_max_str_digits')) return [];
  const test = tests.find((one) => hasLongNumber(one.answer()) || hasLongNumber(one.input()));
  if (!test) return [];
  return [
    `${test.name} has a number of over 4,300 digits; to convert one, a judge with a recent Python needs sys.set_int_max_str_digits(0)`,
  ];
}

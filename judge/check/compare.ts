import { type Content, chunksOf } from '../files/content.ts';
import type { Difference } from '../model/records.ts';
import { Cursor, END } from './cursor.ts';

/** docs/problems.md says what each accepts. */
export type Comparison = 'default' | 'tokens' | 'exact' | { tolerance: number };

export type Compared =
  { verdict: 'AC' } | { verdict: 'PE'; line: number | null } | { verdict: 'WA'; difference: Difference };

const ACCEPTED: Compared = { verdict: 'AC' };

/** Stricter than Number(), which also reads hexadecimal, `Infinity` and the empty string. */
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;

function haveSameBytes(first: Content, second: Content): boolean {
  if (first.length !== second.length) return false;
  if (Buffer.isBuffer(first) && Buffer.isBuffer(second)) return first.equals(second);
  const others = chunksOf(second);
  let other: Buffer = Buffer.alloc(0);
  try {
    for (let chunk of chunksOf(first)) {
      while (chunk.length > 0) {
        if (other.length === 0) other = others.next().value ?? other;
        const size = Math.min(chunk.length, other.length);
        if (size === 0 || chunk.compare(other, 0, size, 0, size) !== 0) return false;
        [chunk, other] = [chunk.subarray(size), other.subarray(size)];
      }
    }
    return true;
  } finally {
    others.return();
  }
}

function areClose(expected: string | undefined, actual: string | undefined, tolerance: number): boolean {
  if (!DECIMAL.test(expected ?? '') || !DECIMAL.test(actual ?? '')) return false;
  const [wanted, got] = [Number(expected), Number(actual)];
  if (!Number.isFinite(wanted)) return false;
  // The last term forgives the rounding of both to doubles, so an error of exactly the tolerance passes.
  return Math.abs(wanted - got) <= tolerance * Math.max(1, Math.abs(wanted)) + Math.abs(wanted) * Number.EPSILON;
}

/** Where the two current tokens first differ, or -1 if they don't. */
function offsetOfMismatch(expected: Cursor, actual: Cursor): number {
  for (let offset = 0; ; offset++) {
    const byte = expected.tokenByte();
    if (byte !== actual.tokenByte()) return offset;
    if (byte === END) return -1;
  }
}

function compareTokens(expected: Cursor, actual: Cursor, comparison: Comparison): Compared {
  let oddlySpacedLine: number | null = null;
  for (let token = 1; ; token++) {
    const lineBefore = actual.line;
    const sameGap = expected.skipGap() === actual.skipGap();
    if (expected.atEnd && actual.atEnd) break;
    if (!sameGap) oddlySpacedLine ??= lineBefore;
    const line = actual.atEnd ? expected.line : actual.line;
    const offset = offsetOfMismatch(expected, actual);
    if (offset < 0) continue;
    if (typeof comparison === 'object' && areClose(expected.shortToken(), actual.shortToken(), comparison.tolerance)) {
      continue;
    }
    const difference = { line, token, expected: expected.tokenAround(offset), actual: actual.tokenAround(offset) };
    return { verdict: 'WA', difference };
  }
  const spacingFails = comparison === 'exact' || (comparison === 'default' && oddlySpacedLine !== null);
  return spacingFails ? { verdict: 'PE', line: oddlySpacedLine } : ACCEPTED;
}

/** Compares an output with the answer in constant memory. */
export function compare(answer: Content, output: Content, comparison: Comparison): Compared {
  if (haveSameBytes(answer, output)) return ACCEPTED;
  const [expected, actual] = [new Cursor(answer), new Cursor(output)];
  try {
    return compareTokens(expected, actual, comparison);
  } finally {
    expected.close();
    actual.close();
  }
}

import { bytesOf, type Content } from '../files/content.ts';

const NEWLINE = 0x0a;

function isBlank(byte: number | undefined): boolean {
  return byte === 0x20 || byte === 0x09 || byte === 0x0d;
}

/** Without the blanks that end each line, and without the whitespace at the very end. */
export function trimmed(content: Content): Buffer {
  const bytes = bytesOf(content);
  const kept = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === NEWLINE) while (length > 0 && isBlank(kept[length - 1])) length--;
    kept[length++] = bytes[at]!;
  }
  while (length > 0 && (isBlank(kept[length - 1]) || kept[length - 1] === NEWLINE)) length--;
  return kept.subarray(0, length);
}

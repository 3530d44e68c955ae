import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { KB } from '../model/units.ts';

export interface FileContent {
  path: string;
  length: number;
}

/** Bytes in memory, or in a file when they are too many to hold. */
export type Content = Buffer | FileContent;

const CHUNK_BYTES = 256 * KB;

/** The bytes piece by piece. A piece is valid only until the next is asked for. */
export function* chunksOf(content: Content): Generator<Buffer, void> {
  if (Buffer.isBuffer(content)) {
    if (content.length > 0) yield content;
    return;
  }
  const file = openSync(content.path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, Math.max(KB, content.length)));
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

export function bytesOf(content: Content): Buffer {
  return Buffer.isBuffer(content) ? content : readFileSync(content.path);
}

export function sliceOf(content: Content, start: number, length: number): Buffer {
  if (Buffer.isBuffer(content)) return content.subarray(start, start + length);
  const file = openSync(content.path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(length, content.length));
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, start));
  } finally {
    closeSync(file);
  }
}

/** Text for people, with `\xFF` for each byte that is not part of a UTF-8 character. */
export function readableText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const size = [1, 2, 3, 4].find((length) => isUtf8(bytes.subarray(at, at + length)));
    text += size ? bytes.toString('utf8', at, at + size) : `\\x${bytes.toString('hex', at, at + 1).toUpperCase()}`;
    at += size ?? 1;
  }
  return text;
}

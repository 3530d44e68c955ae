// Reads a test file as if no editor had touched it.
import {
  appendFileSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { LARGEST_BYTES } from '../model/limits.ts';
import { KB, MB } from '../model/units.ts';
import type { Cache } from './cache.ts';
import { stampOf } from './changes.ts';
import { type Content, chunksOf, type FileContent } from './content.ts';
import { asset } from './places.ts';
import { checkedSize, hashOfFile, isUtf16, reading, statusOf } from './read.ts';

/** When a file's line ends and encoding are mended. A package's tests keep their exact bytes, unless it is from Windows. */
export type Cleaning = 'always' | 'if-crlf' | 'never';

const HELD_BYTES = 64 * KB;
const CACHED_BYTES = MB;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const UTF8_MARK = '\xef\xbb\xbf';

function hasUtf8Mark(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, UTF8_MARK.length) === UTF8_MARK;
}

function isClean(chunk: Buffer, isFirst: boolean): boolean {
  return !chunk.includes(RETURN) && !(isFirst && (isUtf16(chunk) || hasUtf8Mark(chunk)));
}

/** A CR alone ends a line only in a file that has no LF. Elsewhere it may be data. */
function lineEndOf(content: Content): string {
  for (const chunk of chunksOf(content)) if (chunk.includes(NEWLINE)) return '\r\n';
  return '\r';
}

/** Changes `bytes`. A loop is many times as fast as replacing in a string, where the lines are short. */
function withLineFeeds(bytes: Buffer, lineEnd: string): Buffer {
  const isPair = lineEnd.length === 2;
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte !== RETURN) bytes[length++] = byte;
    else if (!isPair || bytes[at + 1] !== NEWLINE) bytes[length++] = isPair ? RETURN : NEWLINE;
  }
  return bytes.subarray(0, length);
}

/** The same text in UTF-8 without a byte order mark, with LF line ends and a final newline. */
function* cleaned(content: Content): Generator<Buffer, void> {
  const lineEnd = lineEndOf(content);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let held: Buffer | undefined;
  for (const chunk of chunksOf(content)) {
    if (!held && isUtf16(chunk)) decoder = new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : 'utf-16be');
    const bytes = decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    const parts = held ? [held, bytes] : [bytes.subarray(hasUtf8Mark(bytes) ? UTF8_MARK.length : 0)];
    const text = withLineFeeds(Buffer.concat(parts), lineEnd);
    // The last byte waits for the next chunk: it may be half of a CRLF, or lack its newline.
    held = text.subarray(-1);
    yield text.subarray(0, -1);
  }
  const last = held?.[0];
  if (last !== undefined) yield Buffer.from(last === NEWLINE || last === RETURN ? [NEWLINE] : [last, NEWLINE]);
}

function needsCleaning(content: Content): boolean {
  let last: number | undefined;
  for (const chunk of chunksOf(content)) {
    if (!isClean(chunk, last === undefined)) return true;
    last = chunk.at(-1);
  }
  return last !== undefined && last !== NEWLINE;
}

function contentOf(path: string): Content {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const status = fstatSync(file);
    if (!status.isFile() || status.size > HELD_BYTES) {
      return { path, length: checkedSize('the test file', path, LARGEST_BYTES.testFile) };
    }
    const bytes = Buffer.allocUnsafe(status.size);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(file);
  }
}

function hasCrlf(content: Content): boolean {
  let last: number | undefined;
  for (const chunk of chunksOf(content)) {
    if (chunk.includes('\r\n') || (last === RETURN && chunk[0] === NEWLINE)) return true;
    last = chunk.at(-1);
  }
  return false;
}

function cleanCopy(content: Content, path: string): FileContent {
  const copy = { path, length: 0 };
  writeFileSync(path, '');
  for (const chunk of cleaned(content)) {
    appendFileSync(path, chunk);
    copy.length += chunk.length;
  }
  return copy;
}

/** The clean copy of a large file is kept for as long as the file stays as it is. */
function cachedCleanCopy(content: Content, path: string, cache: Cache): Content {
  const stamp = content.length > CACHED_BYTES ? stampOf(path) : undefined;
  if (!stamp) return cleanCopy(content, cache.scratch.path());
  const kept = join(cache.folderFor('clean-test', [hashOfFile(asset('release')), resolve(path), stamp]), 'test');
  const length = statusOf(kept)?.size;
  if (length !== undefined) return { path: kept, length };
  const copy = cleanCopy(content, cache.scratch.path());
  if (stampOf(path) !== stamp) return copy;
  renameSync(copy.path, kept);
  return { ...copy, path: kept };
}

export function readTestFile(path: string, cache: Cache, cleaning: Cleaning = 'always'): Content {
  const content = reading('the test file', path, () => contentOf(path));
  if (cleaning === 'never' || !(cleaning === 'always' ? needsCleaning : hasCrlf)(content)) return content;
  return Buffer.isBuffer(content) ? Buffer.concat([...cleaned(content)]) : cachedCleanCopy(content, path, cache);
}

// The lines of a text around one place in it, read without going through the rest.
import { type Content, readableText, sliceOf } from '../files/content.ts';
import type { Excerpt } from '../model/records.ts';
import { KB } from '../model/units.ts';

/** A byte of a text, and the number of its line. */
export interface Place {
  offset: number;
  line: number;
}

const WINDOW_BYTES = 4 * KB;
const NEIGHBOURS = 2;
const SHOWN_BYTES = 80;

/** `line` holds bytes, one to a character. What is kept of a long one lies around `column`. */
function shown(line: string, column: number, isCutBefore: boolean): string {
  const from = line.length <= SHOWN_BYTES ? 0 : Math.max(0, column - SHOWN_BYTES / 2);
  const kept = line.slice(from, from + SHOWN_BYTES);
  const [before, after] = [from > 0 || isCutBefore, from + SHOWN_BYTES < line.length];
  // A cut may fall inside a character.
  const start = before ? kept.replace(/^[\x80-\xbf]+/, '') : kept;
  const whole = after ? start.replace(/[\xc0-\xff][\x80-\xbf]*$/, '') : start;
  return `${before ? '…' : ''}${readableText(Buffer.from(whole.replace(/[ \r]+$/, ''), 'latin1'))}${after ? '…' : ''}`;
}

export function excerptAt(content: Content, { offset, line }: Place): Excerpt {
  const start = Math.max(0, offset - WINDOW_BYTES);
  const window = sliceOf(content, start, offset - start + WINDOW_BYTES).toString('latin1');
  const before = window.slice(0, offset - start).split('\n');
  const all = window.replace(/\n$/, '').split('\n');
  const at = before.length - 1;
  const first = Math.max(0, at - NEIGHBOURS);
  const lines = all.slice(first, at + NEIGHBOURS + 1).map((text, index) => {
    const column = first + index === at ? before[at]!.length : 0;
    return shown(text, column, start > 0 && first + index === 0);
  });
  return { firstLine: line - (at - first), line, lines: content.length > 0 ? lines : [] };
}

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import querystring from 'node:querystring';
import { pathToFileURL } from 'node:url';
import { statusOf } from './read.ts';

export interface SourceLine {
  file: string;
  line: number;
}

/** The innermost frame of a JavaScript stack trace that lies in `script`, as a line of the file that it came from. */
export async function findSourceLine(trace: string, script: string): Promise<SourceLine | undefined> {
  const name = basename(script);
  const spellings = [script, pathToFileURL(script).href];
  const allFrames = [...trace.matchAll(/^\s+at (.+):(\d+):(\d+)\)?( \{)?$/gm)];
  const frames = allFrames.filter(([, place]) => spellings.some((spelling) => place!.endsWith(spelling)));
  if (!statusOf(`${script}.map`)) return frames[0] && { file: name, line: Number(frames[0][2]) };

  const { TraceMap, originalPositionFor } = await import('@jridgewell/trace-mapping');
  const map = new TraceMap(readFileSync(`${script}.map`, 'utf8'));
  for (const [, , line, column] of frames) {
    const original = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    if (original.source === null || /node_modules|dist\/generators\.js$/.test(original.source)) continue;
    // A source map names its sources as URLs.
    return { file: querystring.unescape(basename(original.source)), line: original.line };
  }
  return undefined;
}

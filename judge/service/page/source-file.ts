// Between files and the editor.
import type { ServerInfo } from '../api.ts';
import type { Code } from './drafts.ts';

const PLAIN_NAME = /^[^/\\\p{Cc}]{1,50}$/u;

/** Text as editors save it: UTF-8, UTF-16 with a byte order mark, or else Korean Windows' CP949. */
function decode(bytes: Uint8Array): string {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? 'utf-8', { fatal: !marked }).decode(bytes);
  } catch {
    // To a browser this name means all of CP949.
    return new TextDecoder('euc-kr').decode(bytes);
  }
}

function languageOfFile({ languages }: ServerInfo, name: string): string | undefined {
  return languages.find(({ extensions }) => extensions.some((ending) => name.toLowerCase().endsWith(ending)))?.id;
}

/** Undefined if it isn't text. `chosen` is the language to keep unless the file's name says otherwise. */
export async function codeIn(info: ServerInfo, file: File, chosen: string): Promise<Code | undefined> {
  const source = decode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, '\n');
  if (source.includes('\0')) return undefined;
  const named = languageOfFile(info, file.name) ?? chosen;
  // Programs for PyPy end in .py too.
  return { source, language: named === 'python' && chosen === 'pypy' ? chosen : named, filename: file.name };
}

/** The file's own name while that fits the language. */
export function filenameFor(info: ServerInfo, { filename = '', language }: Code): string {
  if (PLAIN_NAME.test(filename) && languageOfFile(info, filename) === language) return filename;
  return `Main${info.languages.find(({ id }) => id === language)?.extensions[0] ?? ''}`;
}

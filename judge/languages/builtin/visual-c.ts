// Lets a source that was written for Visual C++, or for a judge on Windows, build here. Each change leaves a note.
import { dirname, join } from 'node:path';
import { asset } from '../../files/places.ts';
import { statusOf } from '../../files/read.ts';
import type { Source } from '../language.ts';

export interface Adapted {
  text: string;
  flags: string[];
  notes: string[];
}

export const VISUAL_C_HEADER = 'drivers/visual-c.h';

const FORMATS_NOTE = '%I64d and the like taken as on Windows; a Linux judge would differ, so write %lld';

const MAIN_NOTE = 'void main taken as on Windows; a Linux judge would differ, so write int main';

/** In a compiler's messages. */
export const NEEDS_VISUAL_C = /\b(stdafx|pch)\.h|\w_s\b|__int64|main.* must return/i;

/** Comments and character literals are matched too, so that a quote inside one starts no string. */
const COMMENTS_AND_LITERALS =
  /\/\/[^\n]*|\/\*[\s\S]*?\*\/|'(?:\\.[\da-f]*|[^'\\\n])'|(?:(?:<<|\bf?puts\s*\()\s*)?"(?:\\.|[^"\\\n])*"/gs;

/** A whole literal may be the end of a format, as in "%" "I64d". */
const CONVERSIONS = /%%|(%[-+ #\d.*]*|^"(?=I64."))I(64|32)(?=[diouxX])/g;

/** The functions that that header supplies, and a type. */
const RUNTIME_NAMES = /\b([fs]?scanf_s|[fs]?printf_s|gets_s|str(n?cpy|cat|tok)_s|memcpy_s|f(re)?open_s|__int64)\b/g;

const VOID_MAIN = /\bvoid(\s+)main(?=\s*\(([^)]*)\))/g;
const EMPTY_HEADER = /^[ \t]*#\s*include\s*["<]((?:stdafx|pch)\.h)[">]/gim;

/** glibc takes %I64d for an int, 64 wide. Strings that go straight to `puts` or to a stream are left alone. */
export function withStandardFormats(text: string): string {
  const standard = (whole: string, start?: string, bits?: string): string =>
    start === undefined ? whole : `${start}${bits === '64' ? 'll' : ''}`;
  return text.replace(COMMENTS_AND_LITERALS, (token) =>
    token[0] === '"' ? token.replace(CONVERSIONS, standard) : token,
  );
}

/** C++ refuses `void main`, and C would exit with whatever a register held. `code` is `text` with its literals blanked. */
function withIntMain(text: string, code: string): string {
  const found = [...code.matchAll(VOID_MAIN)];
  const hasOther = /(^|\b(?!return\b)\w+\s+)main\s*\(/m.test(code.replace(VOID_MAIN, ''));
  if (found.length === 0 || hasOther) return text;
  const renamed = found.reduceRight(
    (changed, { index, 0: whole, 1: gap }) =>
      `${changed.slice(0, index)}void${gap}maxn_main${changed.slice(index + whole.length)}`,
    text,
  );
  const count = /^\s*(void)?\s*$/.test(found.at(-1)![2]!) ? 0 : found.at(-1)![2]!.split(',').length;
  const passed = ['maxn_count', 'maxn_values'].slice(0, count).join(', ');
  return `${renamed}\n#undef int\nint main(int maxn_count, char **maxn_values) { maxn_main(${passed}); return 0; }\n`;
}

/** A name that the source defines for itself is left to it. */
function runtimeNamesIn(code: string): string[] {
  const isOwn = (name: string): boolean =>
    new RegExp(`(#\\s*define|\\b(int|void|errno_t|long)|\\bchar\\s*\\*)\\s*${name}\\b`).test(code);
  return [...new Set(code.match(RUNTIME_NAMES))].filter((name) => !isOwn(name));
}

function codeOf(text: string): string {
  return text.replace(COMMENTS_AND_LITERALS, (token) => token.replace(/./g, ' '));
}

function mainMended({ text, flags, notes }: Adapted): Adapted {
  const mended = withIntMain(text, codeOf(text));
  return { text: mended, flags, notes: mended === text ? notes : [...notes, MAIN_NOTE] };
}

/** What would build here and then go wrong: the formats and, in C, `void main`. */
export function withoutSilentFaults(given: string, isC: boolean): Adapted {
  const text = withStandardFormats(given);
  const adapted = { text, flags: [], notes: text === given ? [] : [FORMATS_NOTE] };
  return isC ? mainMended(adapted) : adapted;
}

/** Only for a source that has failed to build, since a portable one may name all this in a branch for Windows. */
export function adaptFromVisualC(adapted: Adapted, { path, root }: Source): Adapted {
  const { text: withMain, notes: before } = mainMended(adapted);
  const notes = [...before];
  const text = withMain.replace(EMPTY_HEADER, (line, name: string) => {
    if ([dirname(path), root].some((folder) => statusOf(join(folder, name)))) return line;
    notes.push(`${name} taken as empty; a Linux judge would not find it`);
    return '';
  });
  const names = runtimeNamesIn(codeOf(text));
  if (names.length > 0) notes.push(`${names.join(', ')} supplied as on Windows; a Linux judge would not build this`);
  const header = names.some((name) => name !== '__int64') ? ['-include', asset(VISUAL_C_HEADER)] : [];
  const macros = names.map((name) => `-D${name}=${name === '__int64' ? 'long long' : `maxn_${name}`}`);
  return { text, flags: [...header, ...macros], notes };
}

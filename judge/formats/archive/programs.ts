// The programs in a problem's folder, and how the archive means them to be built.
import { extname, join } from 'node:path';
import { findOnPath } from '../../files/places.ts';
import type { BuildSettings } from '../../languages/source.ts';
import { hasRole } from './layout.ts';

export interface Program {
  name: string;
  path: string;
  /** The archive's name for its language. */
  tag: string;
  /** Undefined for a language that maxn lacks. */
  settings: BuildSettings | undefined;
}

const TAGS_BY_EXTENSION: Record<string, string> = {
  '.cpp': 'cpp23',
  '.c': 'c11',
  '.py': 'python3',
  '.java': 'java',
  '.js': 'nodejs',
  '.go': 'golang',
  '.kt': 'kotlin',
  '.rs': 'rust2021',
  '.cs': 'csharp',
};

/** Ours for each tag, in the order of how soon a reference has given its answers. */
const LANGUAGES_BY_TAG: [RegExp, string][] = [
  [/^c\d\d$/, 'c'],
  [/^cpp\d\d$/, 'cpp'],
  [/^rust2021$/, 'rust'],
  [/^golang$/, 'go'],
  [/^nodejs$/, 'javascript'],
  [/^python3$/, 'python'],
  [/^pypy3$/, 'pypy'],
  [/^java$/, 'java'],
  [/^kotlin$/, 'kotlin'],
  [/^csharp$/, 'csharp'],
];

/** The name that admits to being slow, as in correct_bruteforce.cpp. */
const SLOW_NAME = /_(bf|brute\w*|naive|slow)\b/;

function rankOf(tag: string): number {
  return LANGUAGES_BY_TAG.findIndex(([pattern]) => pattern.test(tag));
}

function settingsFor(tag: string, languageIds: string[], includeFolders: string[]): BuildSettings | undefined {
  const language = LANGUAGES_BY_TAG[rankOf(tag)]?.[1];
  if (!language || !languageIds.includes(language)) return undefined;
  // Few have C#, and without it the problem's samples can still be judged.
  if (language === 'csharp' && !findOnPath('mcs', 'dotnet', 'csc')) return undefined;
  if (language !== 'c' && language !== 'cpp') return { language };
  return { language, extras: { standard: tag.replace(/^cpp/, 'gnu++').replace(/^c/, 'gnu'), includeFolders } };
}

export function programsAmong(
  folder: string,
  files: string[],
  tags: Record<string, string>,
  languageIds: string[],
  includeFolders: string[],
): Program[] {
  return files.flatMap((name) => {
    const tag = Object.hasOwn(tags, name) ? tags[name] : TAGS_BY_EXTENSION[extname(name)];
    if (!tag) return [];
    const settings = settingsFor(tag, languageIds, includeFolders);
    // Its generators print small inputs, so their time goes into compiling them.
    if (settings?.extras && hasRole(name, 'generator')) settings.extras.helper = 'light';
    return [{ name, path: join(folder, name), tag, settings }];
  });
}

export function isSlow({ name }: Program): boolean {
  return SLOW_NAME.test(name);
}

export function fastestFirst(programs: Program[]): Program[] {
  return programs.toSorted((a, b) => Number(isSlow(a)) - Number(isSlow(b)) || rankOf(a.tag) - rankOf(b.tag));
}

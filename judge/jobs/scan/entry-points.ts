// Tells the programs in a folder from their headers, modules and tests, which would only get a false verdict.
import { join } from 'node:path';
import { decodeText, readUserFile } from '../../files/read.ts';
import type { Language } from '../../languages/language.ts';
import { languageByExtension } from '../../languages/source.ts';
import { MaxnError } from '../../model/errors.ts';
import { LARGEST_BYTES } from '../../model/limits.ts';
import type { Unmatched } from '../../model/records.ts';
import { type Folder, HEADER, isCode, stemOf, whyUnreadable } from './walk.ts';

export interface CodeFile {
  name: string;
  /** Why it can't be graded. */
  obstacle?: Pick<Unmatched, 'reason' | 'message'>;
  /** The C or C++ files beside it that it has to be linked with. */
  companions: string[];
}

/** All that is kept of a file's text. */
interface Outline {
  name: string;
  language: string | undefined;
  unreadable?: string;
  starts: boolean;
  /** The names, as its language writes them, of the files beside it that it includes or imports. */
  uses: string[];
}

const SCRIPTS: Outline['language'][] = ['python', 'pypy', 'javascript', 'typescript'];

const C_MAIN = /\bmain\b/;
const NODE_START = /\bstdin\b|\breadline\b|readFileSync|console\.log|\bstdout\b|\bsolve\b|\bexport\s+default\b/;
const PYTHON_START = /\b(input|stdin|print|stdout|__main__)\b|\bopen\(|\bos\.(read|write)\b|^(exec|eval)\b/m;

/** A file without this can't be a program. Each errs towards finding one. */
const STARTS: Record<string, RegExp> = {
  c: C_MAIN,
  cpp: C_MAIN,
  rust: /\bfn\s+main\b/,
  go: /\bfunc\s+main\b/,
  java: /\bvoid\s+main\b/,
  kotlin: /\bfun\s+main\b/,
  python: PYTHON_START,
  pypy: PYTHON_START,
  javascript: NODE_START,
  typescript: NODE_START,
};

const INCLUDES = /^[ \t]*#[ \t]*include[ \t]*"(?:\.\/)?([^"\n]+)"/gm;
const REQUESTS = /\b(?:require[ \t]*\(|import[ \t]*\(?|from)[ \t]*['"]\.\/([^'"\n]+)['"]/g;
const IMPORTS = /^[ \t]*(?:from|import)[ \t]+\.?([\p{L}\p{N}_]+)/gmu;
const USES: Record<string, RegExp> = {
  c: INCLUDES,
  cpp: INCLUDES,
  python: IMPORTS,
  pypy: IMPORTS,
  javascript: REQUESTS,
  typescript: REQUESTS,
};

const TEST = /[._](test|spec)\.\w+$|^test_.*\.py$|.Tests?\.(java|kt)$/;
const TEST_FRAMEWORK = /\b(junit|unittest|pytest|jest|vitest|mocha|gtest|describe\(|test\(|it\()|"testing"|node:test/;
/** Some sites call a function of this name. A print beside it only tries it out. */
const SITE_FUNCTION = /\b(def|function) solution\(|\bsolution = [(f]|^class Solution\b/m;
const READS = /input|stdin|readline|readFile|open\(|\bos\.read|\bsolve\b|\bexports?\b/;
const COMMENT_LINES = /^[ \t]*\/\/.*/gm;

async function outlineOf(folder: string, name: string, language: string | undefined): Promise<Outline> {
  const outline: Outline = { name, language, starts: false, uses: [] };
  if (!language && !HEADER.test(name)) return outline;
  try {
    const { text } = await decodeText(readUserFile('the source', join(folder, name), LARGEST_BYTES.source));
    const code = text.replace(COMMENT_LINES, '');
    if (TEST.test(name) && TEST_FRAMEWORK.test(code)) return outline;
    const pattern = USES[language ?? 'c'];
    // A piece of a string keeps the whole of it alive, and a copy doesn't.
    const uses = pattern ? [...code.matchAll(pattern)].map(([, used]) => structuredClone(used!)) : [];
    const isCalled = SCRIPTS.includes(language) && SITE_FUNCTION.test(code) && !READS.test(code);
    return { ...outline, starts: !isCalled && (STARTS[language ?? 'c']?.test(code) ?? true), uses };
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    return { ...outline, unreadable: whyUnreadable(join(folder, name), error.message) };
  }
}

function isC({ language }: Outline): boolean {
  return language === 'c' || language === 'cpp';
}

/** The code files of a folder, each with what keeps it from being graded. */
export async function codeFilesIn({ path, files }: Folder, languages: Language[]): Promise<CodeFile[]> {
  const outlines: Outline[] = [];
  for (const name of files.filter((file) => isCode(languages, file))) {
    outlines.push(await outlineOf(path, name, languageByExtension(languages, name)?.id));
  }
  const byName = new Map(outlines.map((outline) => [outline.name, outline]));
  const usedBy = ({ name, uses, language }: Outline): Outline[] => {
    const endings = language?.startsWith('py') ? ['.py'] : ['', '.js', '.ts'];
    const used = uses.flatMap((use) => endings.flatMap((ending) => byName.get(use + ending) ?? []));
    return used.filter((other) => other.name !== name);
  };
  const users = new Map(outlines.flatMap((user) => usedBy(user).map((used) => [used, user] as const)));

  const obstacleOf = (outline: Outline): CodeFile['obstacle'] => {
    const { name, language, unreadable, starts } = outline;
    const helper = (message: string): CodeFile['obstacle'] => ({ reason: 'not-a-program', message });
    if (unreadable) return { reason: 'unreadable', message: unreadable };
    if (HEADER.test(name)) return helper('it is a header');
    if (!language)
      return { reason: 'unknown-language', message: `no language has the ending ${name.slice(stemOf(name).length)}` };
    const user = users.get(outline);
    // A file that is named after a problem is a solution, even if another builds on it.
    if (user && !(starts && /\d{4}/.test(name))) return helper(`it is a part of ${user.name}`);
    if (starts || usedBy(outline).some((used) => used.starts)) return undefined;
    if (TEST.test(name)) return helper('it is a test');
    return helper(SCRIPTS.includes(language) ? 'it reads no input' : 'it has no main function');
  };
  const companionsOf = (outline: Outline): string[] => {
    const reached = new Set([outline]);
    const linked = new Set<string>();
    for (const file of reached) {
      for (const used of usedBy(file)) reached.add(used);
      const bodies = HEADER.test(file.name)
        ? ['.c', '.cpp', '.cc'].map((end) => byName.get(stemOf(file.name) + end))
        : [];
      for (const body of bodies.filter((other) => other && !other.starts && !users.has(other))) {
        reached.add(body!);
        linked.add(body!.name);
      }
    }
    return [...linked];
  };
  return outlines.map((outline) => ({
    name: outline.name,
    obstacle: obstacleOf(outline),
    companions: isC(outline) && outline.starts ? companionsOf(outline) : [],
  }));
}

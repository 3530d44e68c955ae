// The little that a scan keeps of a file's text: whether it looks like a program, and which files it uses.
import { join } from 'node:path';
import { decodeText, readUserFile } from '../files/read.ts';
import { MaxnError } from '../model/errors.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { HEADER, whyUnreadable } from './walk.ts';

export interface Outline {
  name: string;
  language: string | undefined;
  unreadable?: string;
  /** It has a main function, or it is a script that reads or prints. */
  starts: boolean;
  /** Why it is surely no program, whatever it is called. */
  idle?: string;
  /** The paths that its includes and imports may stand for, relative to its folder. */
  uses: string[];
}

const C_MAIN = /\bmain\b/;
const MAINS: Record<string, RegExp> = {
  c: C_MAIN,
  cpp: C_MAIN,
  rust: /\bfn\s+main\b/,
  go: /\bfunc\s+main\b/,
  java: /\bvoid\s+main\b/,
  kotlin: /\bfun\s+main\b/,
  csharp: /\bMain\s*\(|\bConsole\./,
};
const FUNCTION_BODY = /\)[^(){};]{0,80}\{/;

const SCRIPTS = ['python', 'pypy', 'javascript', 'typescript'];
const READS = /input|stdin|readline|readFile|open\(|\bos\.read|\bsolve\b|\bexport\s+default\b|^(exec|eval)\b/m;
const PRINTS = /\b(print|stdout|__main__|console\.log|os\.write)\b/;
/** Some sites call a function of this name. A print beside it only tries it out. */
const SITE_FUNCTION = /\b(def|function) solution\(|\bsolution = [(f]|^class Solution\b/m;

const INCLUDES = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;
const REQUESTS = /\b(?:require[ \t]*\(|import[ \t]*\(?|from)[ \t]*['"](\.[^'"\n]+)['"]/g;
const IMPORTS = /^[ \t]*(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+)?import[ \t]+(.{1,200})/gmu;

const TEST = /[._](test|spec)\.\w+$|^test_.*\.py$|.Tests?\.(java|kt)$/;
const TEST_FRAMEWORK = /\b(junit|unittest|pytest|jest|vitest|mocha|gtest|describe\(|test\(|it\()|"testing"|node:test/;
const COMMENTS = /^[ \t]*(\/\/.*|\/\*[\s\S]*?(\*\/|(?![\s\S])))/gm;

function pythonImportsIn(code: string): string[] {
  const modules = [...code.matchAll(IMPORTS)].flatMap(([, base, list]) => {
    const names = list!.split(',').map((item) => /[\p{L}\p{N}_.]*/u.exec(item.trim())![0]);
    return base ? [base, ...names.map((name) => `${base}.${name}`)] : names;
  });
  return modules.flatMap((module) => ['.py', '/__init__.py'].map((end) => `./${module.replaceAll('.', '/')}${end}`));
}

function usesIn(code: string, language: string): string[] {
  if (language === 'python' || language === 'pypy') return pythonImportsIn(code);
  if (language === 'c' || language === 'cpp') return [...code.matchAll(INCLUDES)].map(([, path]) => path!);
  const requests = SCRIPTS.includes(language) ? [...code.matchAll(REQUESTS)] : [];
  return requests.flatMap(([, path]) => ['', '.js', '.ts', '/index.js'].map((end) => path + end));
}

function natureOf(code: string, language: string): Pick<Outline, 'starts' | 'idle'> {
  if (code.trim() === '') return { starts: false, idle: 'it holds no code' };
  if (SCRIPTS.includes(language)) {
    if (READS.test(code)) return { starts: true };
    if (SITE_FUNCTION.test(code))
      return { starts: false, idle: 'it has a function for a site to call, and reads no input' };
    return { starts: PRINTS.test(code) };
  }
  if (MAINS[language]?.test(code) ?? true) return { starts: true };
  return { starts: false, idle: FUNCTION_BODY.test(code) ? 'it has no main function' : undefined };
}

export async function outlineOf(folder: string, name: string, language: string | undefined): Promise<Outline> {
  const outline: Outline = { name, language, starts: false, uses: [] };
  if (!language && !HEADER.test(name)) return outline;
  if (name.startsWith('tempCodeRunnerFile.')) return { ...outline, idle: 'it is a scrap that an editor left' };
  try {
    const { text } = await decodeText(readUserFile('the source', join(folder, name), LARGEST_BYTES.source));
    const code = text.replace(COMMENTS, '');
    if (TEST.test(name) && TEST_FRAMEWORK.test(code)) return { ...outline, idle: 'it is a test' };
    // A piece of a string keeps the whole of it alive, and a copy doesn't.
    return { ...outline, ...natureOf(code, language ?? 'c'), uses: structuredClone(usesIn(code, language ?? 'c')) };
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    return { ...outline, unreadable: whyUnreadable(join(folder, name), error.message) };
  }
}

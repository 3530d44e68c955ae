// The problems that are measured, each copied so that its other references stay out of the derivation.
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Random } from '../../generators/index.ts';
import { archiveAround, entriesOf, hasRole } from '../../judge/formats/archive/layout.ts';
import { readArchiveProblem } from '../../judge/formats/archive/read.ts';
import { sortNaturally } from '../../judge/model/text.ts';
import { WORK } from '../harness.ts';

const LANGUAGES = ['c', 'cpp', 'python', 'pypy', 'java', 'rust', 'go', 'javascript'];

export interface Subject {
  id: string;
  folder: string;
  /** Copies outside the problem's folder. */
  reference: string;
  heldOut: string[];
}

function archiveAt(path: string): string {
  const archive = archiveAround(path);
  if (!archive) throw new Error(`${path} is not the testcase.ac archive`);
  return archive;
}

/** All the problems with a reference and a validator, in the order of a seed. */
export function shuffledIds(path: string, seed: string): string[] {
  const boj = join(archiveAt(path), 'boj');
  const isWhole = (id: string): boolean => {
    const files = readdirSync(join(boj, id));
    return files.includes('validator.cpp') && files.some((name) => hasRole(name, 'correct'));
  };
  return new Random(seed).shuffle(sortNaturally(entriesOf(boj).folders).filter(isWhole));
}

export function makeArchiveCopy(path: string): void {
  mkdirSync(join(WORK, 'archive/testcase/boj'), { recursive: true });
  symlinkSync(join(dirname(archiveAt(path)), 'third_party'), join(WORK, 'archive/third_party'));
}

/** Undefined if no reference is in a language that maxn has. */
export async function subjectFor(path: string, id: string): Promise<Subject | undefined> {
  const [folder, outside] = [join(WORK, 'archive/testcase/boj', id), join(WORK, 'solutions', id)];
  cpSync(join(archiveAt(path), 'boj', id), folder, { recursive: true, dereference: true });
  const { references, slowReferences = [], buildSettings } = await readArchiveProblem(folder, LANGUAGES);
  const copied = (source: string): string => {
    cpSync(source, join(outside, basename(source)));
    return join(outside, basename(source));
  };
  const [first, ...others] = references;
  if (!first) return undefined;
  // A file's name doesn't say that it is meant for PyPy.
  const isRunnable = (source: string): boolean =>
    !slowReferences.includes(source) && buildSettings[source]!.language !== 'pypy';
  const heldOut = others.filter(isRunnable).map(copied);
  for (const other of others) rmSync(other);
  return { id, folder, reference: copied(first), heldOut };
}

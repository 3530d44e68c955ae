// From a folder to a Problem, by the reader of its format.
import { basename, join, resolve } from 'node:path';
import { statusOf } from '../files/read.ts';
import { MaxnError } from '../model/errors.ts';
import { isArchiveProblem } from './packages/archive/layout.ts';
import { bareProblem, type Problem } from './problem.ts';
import { findTestFiles } from './test-files.ts';

/** The YAML reader and the schemas take a while to load, and a plain folder needs neither. */
export const specReader = (): Promise<typeof import('./spec.ts')> => import('./spec.ts');

export const archiveReader = (): Promise<typeof import('./packages/archive/read.ts')> =>
  import('./packages/archive/read.ts');

export function hasSpec(folder: string): boolean {
  return statusOf(join(folder, 'problem.yaml')) !== undefined;
}

export function plainProblem(folder: string): Problem {
  const files = findTestFiles(resolve(folder), '*.in');
  if (files.length === 0)
    throw new MaxnError(`${folder} is not a problem: it has no problem.yaml and no NAME.in files`);
  const unanswered = files.find(({ answer }) => !answer);
  if (unanswered) throw new MaxnError(`${unanswered.input} has no ${unanswered.name}.out or .ans beside it`);
  return bareProblem(basename(resolve(folder)), resolve(folder), [{ name: 'tests', place: folder, files }]);
}

export async function readProblem(folder: string, languageIds: string[]): Promise<Problem> {
  if (!hasSpec(folder) && isArchiveProblem(folder))
    return (await archiveReader()).readArchiveProblem(folder, languageIds);
  if (!hasSpec(folder)) return plainProblem(folder);
  const { problemOf, readSpecFile } = await specReader();
  return problemOf(await readSpecFile(folder), languageIds);
}

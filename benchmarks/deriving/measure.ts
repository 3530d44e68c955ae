// Grades one problem's reference, its right solutions and its planted mistakes.
import { join } from 'node:path';
import { execa } from 'execa';
import type { GradeResult } from '../../judge/model/records.ts';
import { env, MAXN, WORK } from '../harness.ts';
import { type Mistake, plantMistakes } from './mistakes.ts';
import type { Subject } from './sample.ts';

export interface Measured {
  id: string;
  /** Of the reference itself, as the problem's first grading. */
  first: GradeResult;
  /** That grading's time over that of compiling the reference. */
  ratio: number | undefined;
  right: GradeResult[];
  planted: { mistake: Mistake; result: GradeResult }[];
}

async function grade(folder: string, solutions: string[]): Promise<{ results: GradeResult[]; ms: number }> {
  if (solutions.length === 0) return { results: [], ms: 0 };
  const args = [MAXN[1]!, 'grade', folder, ...solutions, '--json'];
  const { stdout, stderr, durationMs } = await execa(MAXN[0]!, args, { env, extendEnv: false, reject: false });
  if (!stdout) throw new Error(`grading on ${folder} gave no record: ${stderr}`);
  return { results: JSON.parse(stdout).results, ms: durationMs };
}

/** With `isTimed`, nothing else may be running. */
export async function measure(
  { id, folder, reference, heldOut }: Subject,
  accepted: string[],
  isTimed: boolean,
): Promise<Measured> {
  const plain = ['-O2', '-std=gnu++23', '-w', '-o', join(WORK, 'plain'), reference];
  const compiled = isTimed && reference.endsWith('.cpp') ? await execa('g++', plain, { reject: false }) : undefined;
  const { results, ms } = await grade(folder, [reference]);
  const [right, mistakes] = [[...heldOut, ...accepted], plantMistakes(reference)];
  const others = (await grade(folder, [...right, ...mistakes.map(([, path]) => path)])).results;
  return {
    id,
    first: results[0]!,
    ratio: compiled && !compiled.failed ? ms / compiled.durationMs : undefined,
    right: others.slice(0, right.length),
    planted: mistakes.map(([mistake], at) => ({ mistake, result: others[right.length + at]! })),
  };
}

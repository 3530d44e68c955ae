import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import '../judge/vitest.ts';
import { folderWith } from './support/files.ts';
import { arrayProblem, arraySolution } from './support/problems.ts';

const problem = arrayProblem();
const [right, wrong] = [arraySolution(), arraySolution('sum++;')];

test('toSolve and toGetVerdict pass where they should, with paths or URLs', async () => {
  await expect(pathToFileURL(right)).toSolve(pathToFileURL(problem));
  await expect(wrong).not.toSolve(problem);
  await expect(wrong).toGetVerdict(['TLE', 'WA'], problem);
});

test('a failure tells what grade would', async () => {
  await expect(expect(wrong).toSolve(problem)).rejects.toThrow(/expected AC:\n\nWA .*\n +test +small\/1[\s\S]*replay/);
  await expect(expect(right).not.toSolve(problem)).rejects.toThrow('expected another verdict than AC');
});

test('a fault of the problem or of the call fails even a negated matcher', async () => {
  const broken = arrayProblem({ 'reference.ts': 'export function solve() { throw new Error("oops"); }' });
  await expect(expect(right).not.toSolve(broken)).rejects.toThrow(/could not be judged.*oops/);
  await expect(expect(right).not.toGetVerdict('TL', problem)).rejects.toThrow('did you mean "TLE"?');
  await expect(expect(undefined).not.toSolve(problem)).rejects.toThrow('not undefined');
});

test('toVerify shows the checks', async () => {
  await expect(folderWith({ '1.in': '1\n', '1.out': '1\n' })).toVerify();
  await expect(expect(arrayProblem({ 'test-hashes.json': '' })).toVerify()).rejects.toThrow(/FAIL +hashes/);
});

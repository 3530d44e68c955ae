// Adds one test to a folder, beside those that it has.
import { writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { makeWritableFolder } from '../files/places.ts';
import { hashOf, hashOfFile, statusOf } from '../files/read.ts';
import { findTests, SOLUTION_NAME } from '../formats/plain/find-tests.ts';
import { type Ownership, testsOfSolution } from '../formats/plain/owners.ts';
import { namesIn } from '../formats/test-files.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import { shellCommand } from '../model/text.ts';

export interface Sample {
  input: string | Buffer;
  answer?: string | Buffer;
}

export interface AddedTest {
  input: string;
  answer: string | null;
}

/** Writes `stem-N.in` and its answer, with the first N that no file has. Nothing is overwritten. */
export function writeSample(folder: string, stem: string, { input, answer }: Sample): AddedTest {
  const taken = new Set(
    namesIn(folder).map((name) =>
      name
        .normalize('NFC')
        .toLowerCase()
        .replace(/\.\w+$/, ''),
    ),
  );
  let number = 1;
  while (taken.has(`${stem}-${number}`.normalize('NFC').toLowerCase())) number++;
  const path = join(folder, `${stem}-${number}`);
  try {
    makeWritableFolder(resolve(folder));
    // The answer first, so that a watching judge never sees the input without it.
    if (answer !== undefined) writeFileSync(`${path}.out`, answer, { flag: 'wx' });
    writeFileSync(`${path}.in`, input, { flag: 'wx' });
  } catch (error) {
    throw new MaxnError(`can't write ${path}.in: ${causeOf(error)}`);
  }
  return { input: `${path}.in`, answer: answer === undefined ? null : `${path}.out` };
}

function ownershipOf(solution: string): Ownership {
  return testsOfSolution(resolve(solution), findTests(dirname(resolve(solution))).files);
}

/** `place` is a folder, or a solution, whose name the test then bears so that its neighbours don't take it. */
export function addTest(place: string, sample: Sample): AddedTest {
  if (statusOf(place)?.isFile()) return writeSample(dirname(place), ownershipOf(place).name || 'sample', sample);
  if (!statusOf(place) && SOLUTION_NAME.test(place)) throw new MaxnError(`there is no file ${place}`);
  const solution = namesIn(place).find((name) => SOLUTION_NAME.test(name));
  if (solution && ownershipOf(join(place, solution)).others.length > 0) {
    const example = shellCommand(['maxn', 'add', join(place, solution)]);
    throw new MaxnError(`${place} holds the tests of several problems; name a solution, as in ${example}`);
  }
  return writeSample(place, 'sample', sample);
}

/** Returns the path of the solution's test with this input, which is added unless it is one already. */
export function keepBeside(solution: string, input: Buffer, answer: Buffer): string {
  const same = ownershipOf(solution).own.find((file) => file.answer && hashOfFile(file.input) === hashOf(input));
  return same?.input ?? addTest(solution, { input, answer }).input;
}

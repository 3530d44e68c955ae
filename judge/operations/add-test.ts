// Adds one test to a folder, beside those that it has.
import { writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { makeWritableFolder } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import { findTests, SOLUTION_NAME } from '../formats/plain/find-tests.ts';
import { testsOfSolution } from '../formats/plain/owners.ts';
import { namesIn } from '../formats/test-files.ts';
import { causeOf, MaxnError } from '../model/errors.ts';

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

/** `place` is a folder, or a solution, whose name the test then bears so that its neighbours don't take it. */
export function addTest(place: string, sample: Sample): AddedTest {
  if (!statusOf(place)?.isFile()) {
    if (!statusOf(place) && SOLUTION_NAME.test(place)) throw new MaxnError(`there is no file ${place}`);
    return writeSample(place, 'sample', sample);
  }
  const { own, areNamed } = testsOfSolution(resolve(place), findTests(dirname(resolve(place))).files);
  // Beside tests that bear no name, one that did would set itself apart from them.
  return writeSample(dirname(place), areNamed || own.length === 0 ? parse(place).name : 'sample', sample);
}

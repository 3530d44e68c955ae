import { join, resolve } from 'node:path';
import { makeWritableFolder } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import { writeWhole } from '../files/write.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import { type GenerateOptions, generateInput, openForGenerating } from './generate.ts';
import { checkCount } from './options.ts';
import { withRuntime } from './runtime.ts';

export interface GenerateTestsOptions extends Omit<GenerateOptions, 'test'> {
  /** By default 1. */
  count?: number;
}

const MOST_TESTS = 100_000;

/** Writes 1.in, 1.out and so on, which make the folder a plain problem. No file is overwritten. Returns the inputs' paths. */
export function generateTests(problem: string, folder: string, options: GenerateTestsOptions = {}): Promise<string[]> {
  return withRuntime(options, async (runtime) => {
    const { count = 1 } = options;
    checkCount('--count', count, MOST_TESTS);
    const prepared = await openForGenerating(runtime, problem, options);
    const answers = await prepared.answers();
    const stems = Array.from({ length: count }, (_, at) => join(folder, `${at + 1}`));
    const taken = stems.flatMap((stem) => [`${stem}.in`, `${stem}.out`]).find(statusOf);
    if (taken) throw new MaxnError(`${taken} exists already; choose another folder`);

    for (const [at, stem] of stems.entries()) {
      runtime.emit({ type: 'progress', subject: folder, activity: 'writing tests', done: at, total: count });
      const valid = await generateInput(prepared, `${options.seed ?? '1'}/${at + 1}`, options);
      const { input, answer } = await answers.answer(valid, `test ${at + 1}`);
      try {
        makeWritableFolder(resolve(folder));
        // The answer first, so that an interrupted run leaves no input without one.
        writeWhole(`${stem}.out`, answer);
        writeWhole(`${stem}.in`, input);
      } catch (error) {
        throw new MaxnError(`can't write ${stem}.in: ${causeOf(error)}`);
      }
    }
    return stems.map((stem) => `${stem}.in`);
  });
}

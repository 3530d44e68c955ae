// A problem's tests with their answers, made once and then taken from the cache.
import { isAscii } from 'node:buffer';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf, type Content } from '../files/content.ts';
import { asset } from '../files/places.ts';
import { checkedSize, hashOf, hashOfFile } from '../files/read.ts';
import type { Sizes } from '../input/declaration.ts';
import { isMaxN } from '../input/sizes.ts';
import type { Workbench } from '../languages/workbench.ts';
import { MaxnError } from '../model/errors.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { arbiterOf } from './arbiter.ts';
import type { Accepted, Author } from './author.ts';
import { type Problem, type Recipe, type TestFile, type TestRules, type TestSet, testFilesOf } from './problem.ts';
import { FileTest, readTestFile } from './test-files.ts';

/** A short text itself, or the name and length of a file. Most tests are short, and files for them would slow a run. */
type Stored = string | { file: string; length: number };

interface StoredTest {
  name: string;
  sizes: Sizes | null;
  rules?: TestRules;
  input: Stored;
  answer: Stored;
}

export type Planned = TestFile | { name: string; recipe: Recipe; seed: string; index: number };

const INLINE_BYTES = 512;

/** A test's seed comes from its group and index alone, so adding a test changes no other. */
export function planTests({ groups }: Problem): Planned[] {
  return groups.flatMap((group): Planned[] => {
    if ('files' in group) return group.files;
    const { name, recipe, count } = group;
    return Array.from({ length: count }, (_, index) => ({
      name: `${name}/${index + 1}`,
      recipe,
      seed: `${name}/${index}`,
      index,
    }));
  });
}

export function makeInput(workbench: Workbench, author: Author, test: Planned): Promise<Accepted> {
  if ('recipe' in test) return author.generate(test.recipe, test.seed, test.index, `test ${test.name}`);
  return author.accept(readTestFile(test.input, workbench.cache.scratch), test.input, test.rules);
}

async function makeAnswer(workbench: Workbench, author: Author, test: Planned, input: Buffer): Promise<Buffer> {
  const file = 'answer' in test ? test.answer : undefined;
  if (!file) return author.solve(input, `test ${test.name}`);
  const given = bytesOf(readTestFile(file, workbench.cache.scratch));
  const { reference, checker, interactor } = author.problem;
  if (!reference || interactor) return given;
  const posed = { input: () => input, answer: () => given, rules: 'rules' in test ? test.rules : undefined };
  const arbiter = await arbiterOf(workbench, author.problem);
  const ruling = await arbiter.judgeOutput(posed, await author.solve(input, `test ${test.name}`));
  if (!ruling || (ruling.verdict === 'PE' && !checker)) return given;
  const { reason, difference } = ruling.fault;
  if (!difference) throw new MaxnError(`the reference's output is not accepted against ${file}: ${reason}`);
  const { expected, actual } = difference;
  throw new MaxnError(`${file} has ${expected ?? 'nothing'} where the reference answers ${actual ?? 'nothing'}`);
}

function store(folder: string, file: string, bytes: Buffer): Stored {
  if (bytes.length <= INLINE_BYTES && isAscii(bytes)) return bytes.toString();
  writeFileSync(join(folder, file), bytes);
  return { file, length: bytes.length };
}

function retrieve(folder: string, stored: Stored): Content {
  return typeof stored === 'string' ? Buffer.from(stored) : { path: join(folder, stored.file), length: stored.length };
}

type Progress = (done: number, total: number) => void;

async function makeTests(
  workbench: Workbench,
  author: Author,
  folder: string,
  progress: Progress,
): Promise<{ tests: StoredTest[]; hash: string }> {
  const planned = planTests(author.problem);
  const [tests, hashes]: [StoredTest[], string[]] = [[], []];
  const make = async (test: Planned, at: number): Promise<void> => {
    const { bytes, sizes } = await makeInput(workbench, author, test);
    const answer = await makeAnswer(workbench, author, test, bytes);
    tests[at] = {
      name: test.name,
      sizes,
      rules: 'rules' in test ? test.rules : undefined,
      input: store(folder, `${at}.in`, bytes),
      answer: store(folder, `${at}.ans`, answer),
    };
    hashes[at] = hashOf(bytes) + hashOf(answer);
  };
  // Calls to the thread run one at a time, and one that hangs would otherwise be followed by the next.
  const width = author.solvesInThread ? 1 : workbench.sandbox.jobs;
  for (let start = 0; start < planned.length; start += width) {
    progress(start, planned.length);
    const made = await Promise.allSettled(
      planned.slice(start, start + width).map((test, at) => make(test, start + at)),
    );
    for (const result of made) if (result.status === 'rejected') throw result.reason;
  }
  return { tests, hash: hashOf(hashes) };
}

export async function loadTests(
  workbench: Workbench,
  problem: Problem,
  author: () => Promise<Author>,
  progress: Progress,
): Promise<TestSet> {
  const { declaration, reference, generators, comparison, groups } = problem;
  const files = testFilesOf(problem);
  if (!declaration && !reference && !generators)
    return { tests: files.map((file) => new FileTest(file, workbench.cache.scratch)), hash: null };

  const paths = files.flatMap(({ input, answer }) => (answer ? [input, answer] : [input]));
  for (const path of paths) checkedSize('the test file', path, LARGEST_BYTES.testFile);
  const plan = groups.map((group) => ({ ...group, place: undefined }));
  const flags = workbench.languages.map((language) => language.flags);
  const key = [hashOfFile(asset('release')), declaration, comparison, plan, reference, generators, flags];
  const referees = [problem.checker, problem.interactor, problem.validators];
  const { folder, value } = await workbench.cache.obtain('tests', [...key, referees], async (draft) => {
    const made = await makeTests(workbench, await author(), draft, progress);
    const { sources } = await arbiterOf(workbench, problem);
    return { value: made, dependencies: [...paths, ...sources, ...(await (await author()).sources())] };
  });
  const tests = value.tests.map(({ name, sizes, rules, input, answer }) => ({
    name,
    sizes,
    rules,
    isMaxN: declaration !== undefined && sizes !== null && isMaxN(declaration, sizes),
    input: () => retrieve(folder, input),
    answer: () => retrieve(folder, answer),
  }));
  return { tests, hash: value.hash };
}

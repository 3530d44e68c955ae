import { basename, dirname, resolve } from 'node:path';
import { checkedSize, statusOf } from '../files/read.ts';
import { namesIn, pairTests } from '../formats/test-files.ts';
import { MaxnError } from '../model/errors.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { answerFilesOf, type Problem } from '../problem/problem.ts';
import { testFilesOf } from '../problem/tests.ts';

/** Some answer file holds more than a line end. Those of an interactive problem often don't. */
export function givesAnswers(problem: Problem): boolean {
  return testFilesOf(problem).some(({ answer }) => answer && (statusOf(answer)?.size ?? 0) > '\r\n'.length);
}

/** The problem with one input file as its only test. */
export function withOnlyInput(problem: Problem, path: string): Problem {
  checkedSize('the input', path, LARGEST_BYTES.testFile);
  const [input, name] = [resolve(path), basename(path)];
  const { references, interactor, checker } = problem;
  const hasReference = references.length > 0;
  const isAnswered = interactor ? !givesAnswers(problem) || (hasReference && checker) : hasReference;
  const beside = isAnswered ? undefined : pairTests(dirname(input), namesIn(dirname(input)), (one) => one === name);
  const answer = beside?.files[0]?.answer;
  if (!isAnswered && !answer) {
    const lack = interactor ? 'the interactor needs one, and there is' : 'there is no reference, and';
    throw new MaxnError(`${path} has no answer: ${lack} no ${name.replace(/\.[^.]*$/, '')}.out`);
  }
  return {
    ...problem,
    groups: [{ name: 'input', place: path, files: [{ name, input, answer, rules: problem.newTestRules }] }],
    derivesTests: false,
    subtasks: undefined,
    secrets: answerFilesOf(problem),
    caveats: [...problem.caveats, ...(beside?.caveats ?? [])],
  };
}

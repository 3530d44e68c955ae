// Solutions that the original judge accepted, from repositories that BaekjoonHub wrote.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The README beside each solution has the problem's address, and the time and memory of an accepted run. */
const ACCEPTED = /acmicpc\.net\/problem\/(\d+)[\s\S]*메모리: \d+ KB, 시간: \d+ ms/;

const SOURCE = /\.(c|cc|cpp|java|py|rs|go|js)$/;

/** By the id of the problem. */
export function acceptedSolutionsIn(repositories: string[]): Map<string, string[]> {
  const solutions = new Map<string, string[]>();
  for (const repository of repositories) {
    const readmes = readdirSync(repository, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('/README.md'),
    );
    for (const readme of readmes.sort().map((name) => join(repository, name))) {
      const text = readFileSync(readme, 'utf8');
      const id = ACCEPTED.exec(text)?.[1];
      const sources = readdirSync(dirname(readme)).filter((name) => SOURCE.test(name));
      // With several, the README tells of only one.
      if (id && sources.length === 1)
        solutions.set(id, [...(solutions.get(id) ?? []), join(dirname(readme), sources[0]!)]);
    }
  }
  return solutions;
}

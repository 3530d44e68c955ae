// The tests are those that the setter committed.

import { isKeptTest } from '../../formats/regressions.ts';
import { countOf } from '../../model/units.ts';
import { type Check, check } from '../../model/verification.ts';
import type { Test } from '../../prepare/test.ts';
import type { Problem } from '../../problem/problem.ts';
import { digestOf, HASHES_FILE, readTestHashes, type TestHashes, writeTestHashes } from '../../records/test-hashes.ts';

function changesBetween(committed: TestHashes, current: TestHashes): string[] {
  const changed = [...current].flatMap(([name, digests]) => {
    const before = committed.get(name);
    if (before === undefined) return [`${name} is new`];
    if (before === digests) return [];
    return [`${name} has another ${before.split(' ')[0] === digests.split(' ')[0] ? 'answer' : 'input'}`];
  });
  return [...changed, ...[...committed.keys()].filter((name) => !current.has(name)).map((name) => `${name} is gone`)];
}

export async function checkHashes(problem: Problem, tests: Test[], update: boolean): Promise<Check> {
  if (!problem.hasTestHashes) return check('hashes', 'skipped', 'a package of this format has none');
  if (tests.length === 0) return check('hashes', 'skipped', 'derived tests may change between releases');
  // Kept counterexamples come and go, and may be one user's alone.
  const own = tests.filter(({ name }) => !isKeptTest(problem, name));
  const current = new Map(own.map((test) => [test.name, `${digestOf(test.input())} ${digestOf(test.answer())}`]));
  if (update) {
    writeTestHashes(problem.folder, current);
    return check('hashes', 'passed', `wrote ${HASHES_FILE} for ${countOf(current.size, 'test')}; commit it`);
  }
  const committed = await readTestHashes(problem.folder);
  if (!committed) return check('hashes', 'warning', `there is no ${HASHES_FILE}; --update-hashes writes it`);
  const changes = changesBetween(committed, current);
  if (changes.length === 0) return check('hashes', 'passed', `the tests are those in ${HASHES_FILE}`);
  const summary = `${countOf(changes.length, 'change')} since ${HASHES_FILE}; if that is meant, use --update-hashes`;
  return check('hashes', 'failed', summary, changes);
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Cache } from '../../../judge/files/cache.ts';
import { ResultLog } from '../../../judge/operations/scan/result-log.ts';

function newLog() {
  const [cache, key] = [new Cache(), crypto.randomUUID()];
  onTestFinished(() => cache.close());
  return { open: () => new ResultLog(cache, key), path: join(cache.folderFor('verdicts', key), 'results-v1.log') };
}

test('a line that is changed or cut short is not trusted, and costs no other', () => {
  const { open, path } = newLog();
  for (const key of ['a', 'b', 'c']) open().set(key, `WA\t${key}`);
  writeFileSync(path, readFileSync(path, 'utf8').replace('WA', 'AC').slice(0, -5));
  open().set('d', 'WA');
  expect(['a', 'b', 'c', 'd'].map((key) => open().get(key))).toEqual([undefined, 'WA\tb', undefined, 'WA']);
});

test('results that are no longer used are dropped once there are many', () => {
  const { open } = newLog();
  const first = open();
  for (let at = 0; at < 1100; at++) first.set(`${at}`, at);
  first.dropUnused();
  const second = open();
  second.get('7');
  second.dropUnused();
  expect([second.get('8'), open().get('7'), open().get('8')]).toEqual([8, 7, undefined]);
});

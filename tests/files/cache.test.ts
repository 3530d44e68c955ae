import { readFileSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Cache } from '../../judge/files/cache.ts';
import { hashOfFile } from '../../judge/files/read.ts';
import { fileWith, folderWith } from '../support/files.ts';

beforeEach(() => void vi.stubEnv('MAXN_CACHE', folderWith()));

function openCache() {
  const cache = new Cache();
  onTestFinished(() => cache.scratch.remove());
  return cache;
}

/** Caches a copy of a file, and says whether it had to be made. */
async function copyOf(path, meanwhile = () => {}, cache = openCache()) {
  let made = false;
  const { folder, dependencies } = await cache.obtain('copy', path, async (draft) => {
    made = true;
    writeFileSync(join(draft, 'copy'), readFileSync(path));
    await meanwhile();
    return { value: null, dependencies: [path] };
  });
  return { made, folder, hash: dependencies[path], text: readFileSync(join(folder, 'copy'), 'utf8') };
}

test('an entry is made once for each content of what it depends on', async () => {
  const path = fileWith('source', 'one');
  expect(await copyOf(path)).toMatchObject({ made: true, text: 'one' });
  expect(await copyOf(path)).toMatchObject({ made: false, text: 'one' });
  writeFileSync(path, 'two');
  expect(await copyOf(path)).toMatchObject({ made: true, text: 'two' });
  writeFileSync(path, 'one');
  expect(await copyOf(path)).toMatchObject({ made: false, text: 'one' });
});

test('what was cut off halfway is never trusted', async () => {
  const path = fileWith('source', 'one');
  await expect(copyOf(path, () => Promise.reject(new Error('cut off')))).rejects.toThrow('cut off');
  expect(await copyOf(path)).toMatchObject({ made: true });
});

test.each([
  ['saved', (at) => writeFileSync(at('old/source'), 'two')],
  ['replaced by an older file', (at) => renameSync(at('new/source'), at('old/source'))],
  ['deleted', (at) => rmSync(at('old/source'))],
  ['deleted with its folder', (at) => rmSync(at('old'), { recursive: true })],
  ['replaced with its folder', (at) => [renameSync(at('old'), at('gone')), renameSync(at('new'), at('old'))]],
  ['linked elsewhere', (at) => [rmSync(at('link')), symlinkSync('new', at('link'))]],
])("a result whose source was %s meanwhile is not kept, and doesn't get the new hash", async (_, change) => {
  const folder = folderWith({ 'old/source': 'one', 'new/source': 'two' });
  const at = (name) => join(folder, name);
  symlinkSync('old', at('link'));
  const path = at('link/source');
  const { text, hash } = await copyOf(path, () => setTimeout(30).then(() => change(at)));
  expect(text).toBe('one');
  expect(hash).not.toBe(hashOfFile(path));
  expect(openCache().find('copy', path)).toBeUndefined();
});

test('a result is kept although another file was saved beside its source', async () => {
  const path = fileWith('source', 'one');
  await copyOf(path, () => setTimeout(30).then(() => writeFileSync(`${path}.other`, '')));
  expect(await copyOf(path)).toMatchObject({ made: false });
});

test('a result that was made from a changed result is not kept either', async () => {
  const path = fileWith('source', 'one');
  const { hash } = await copyOf(path, () => setTimeout(30).then(() => writeFileSync(path, 'two')));
  await openCache().obtain('derived', path, async () => ({ value: null, dependencies: { [path]: hash } }));
  expect(openCache().find('derived', path)).toBeUndefined();
});

test.each([
  ['a file is cut short', (folder) => writeFileSync(join(folder, 'copy'), 'o')],
  ['a file is gone', (folder) => rmSync(join(folder, 'copy'))],
  ['its manifest is garbled', (folder) => writeFileSync(join(folder, '../entry.json'), '{')],
])('an entry is made again if %s', async (_, damage) => {
  const path = fileWith('source', 'one');
  damage((await copyOf(path)).folder);
  expect(await copyOf(path)).toMatchObject({ made: true, text: 'one' });
  expect(await copyOf(path)).toMatchObject({ made: false, text: 'one' });
});

test('judges that make one entry at once end up sharing it', async () => {
  const path = fileWith('source', 'one');
  const [first, second] = await Promise.all([copyOf(path), copyOf(path)]);
  expect([first.made, second.made, first.folder]).toEqual([true, true, second.folder]);
});

test('an entry that has long gone unused is swept away, unless it is still held', async () => {
  const path = fileWith('source', 'one');
  const cache = openCache();
  await copyOf(path, undefined, cache);
  const paths = [cache.folderFor('copy', path), join(cache.root, 'swept')];
  for (const old of paths) utimesSync(old, 0, 0);
  openCache();
  expect(await copyOf(path, undefined, cache)).toMatchObject({ made: false });
  cache.close();
  for (const old of paths) utimesSync(old, 0, 0);
  expect(await copyOf(path)).toMatchObject({ made: true });
});

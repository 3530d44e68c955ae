import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Cache } from '../../judge/files/cache.ts';
import { unpacked } from '../../judge/files/unzip.ts';
import { entriesUnder } from '../../judge/files/walk.ts';
import { scan } from '../../judge/index.ts';
import { MB } from '../../judge/model/units.ts';
import { kill, startServer, stopAll } from '../service/support.ts';
import { folderWith } from '../support/files.ts';
import { maxn } from '../support/judge.ts';
import { zipWith } from '../support/zip.ts';

let entries;

beforeEach(() => {
  vi.stubEnv('MAXN_CACHE', folderWith());
  vi.stubEnv('MAXN_CACHE_SIZE', '4MB');
  entries = join(process.env.MAXN_CACHE, 'maxn-v1/entries');
});

const namesOf = (kind) => readdirSync(entries).filter((name) => name.startsWith(`${kind}-`));
const cachedBytes = () =>
  [...entriesUnder(entries)].reduce((sum, [name]) => sum + statSync(join(entries, name)).size, 0);

/** Uses an entry of 1 MB in an operation of its own. Returns the folder of its key. */
async function use(key) {
  const cache = new Cache();
  const { folder } = await cache.obtain('filler', key, async (draft) => {
    writeFileSync(join(draft, 'data'), Buffer.alloc(MB));
    return { value: null };
  });
  cache.close();
  return dirname(dirname(folder));
}

async function flood() {
  for (let at = 0; at < 6; at++) await use(`flood ${at}`);
}

/** Problems whose one generated test takes 1 MB, and whose answer is 1. */
function largeProblems(ids) {
  const files = ids.flatMap((id) => [
    [`${id}/problem.yaml`, 'maxn: 1\nreference: reference.ts\ntests: [{ group: all, generator: large }]\n'],
    [`${id}/generators.ts`, `export const large = () => '1'.repeat(${MB}) + '\\n';`],
    [`${id}/reference.ts`, 'export const solve = () => 1;'],
  ]);
  return folderWith(Object.fromEntries(files));
}

const RIGHT = '#include <stdio.h>\nint main(void) { puts("1"); }\n';

test('the least recently used entries go first', async () => {
  const folders = [await use('a'), await use('b'), await use('c')];
  for (const [at, folder] of folders.entries()) utimesSync(folder, 1000 + at, 1000 + at);
  await use('a');
  folders.push(await use('d'));
  expect(folders.map(existsSync)).toEqual([true, false, true, true]);
});

test('the cache is measured only when something is added and the tally says that it is full, or is missing', async () => {
  await use('a');
  const uncounted = join(entries, 'uncounted');
  mkdirSync(uncounted);
  writeFileSync(join(uncounted, 'data'), Buffer.alloc(5 * MB));
  await use('b');
  utimesSync(join(entries, '../swept'), 0, 0);
  await use('a');
  expect(existsSync(uncounted)).toBe(true);
  await use('c');
  expect(existsSync(uncounted)).toBe(false);
});

test('a folder that its user filled counts, and stays until its last user is done', () => {
  const whole = new Cache();
  onTestFinished(() => whole.close());
  const parts = [new Cache(whole), new Cache(whole)];
  const [folder] = parts.map((part) => part.folderFor('packages', 'go'));
  writeFileSync(join(folder, 'data'), Buffer.alloc(5 * MB));
  parts[0].close();
  expect(existsSync(folder)).toBe(true);
  parts[1].folderFor('other', 'key');
  parts[1].close();
  expect(existsSync(folder)).toBe(false);
});

test('taking an entry cancels an eviction of it that is under way', async () => {
  const destination = join(entries, '../evictions/1-other', basename(await use('a')));
  mkdirSync(destination, { recursive: true });
  await use('a');
  expect(existsSync(destination)).toBe(false);
});

test('an unpacked zip stays while its process lives', async () => {
  const folder = await unpacked(await zipWith('sum.zip', { '1.in': '1 2\n', '1.out': '3\n' }));
  await flood();
  expect(readdirSync(folder)).toEqual(['1.in', '1.out']);
});

test('the limit holds all through a scan', async () => {
  const ids = [1001, 1002, 1003, 1004, 1005, 1006];
  const root = folderWith(Object.fromEntries(ids.map((id) => [`${id}.c`, RIGHT])));
  const sizes = [];
  const onEvent = ({ type }) => type === 'result' && sizes.push(cachedBytes());
  const { results } = await scan(root, { problems: largeProblems(ids), jobs: 1, onEvent });
  expect(results.map(({ verdict }) => verdict)).toEqual(ids.map(() => 'AC'));
  expect(Math.max(...sizes)).toBeGreaterThan(2 * MB);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(4 * MB);
});

test('judges that share a cache with room for nothing give the right verdicts', async () => {
  const ids = [1001, 1002, 1003];
  const root = folderWith(Object.fromEntries(ids.map((id) => [`${id}.c`, RIGHT])));
  const words = ['scan', root, '--problems', largeProblems(ids), '--rerun', '--jobs', '2'];
  const ends = await Promise.all([1, 2].map(() => maxn(words, { env: { MAXN_CACHE_SIZE: '1KB' } })));
  for (const { stdout } of ends) expect(stdout).toContain('3 accepted');
});

test("a server's tests stay while it has them open", async () => {
  onTestFinished(stopAll);
  const server = await startServer(['--problems', largeProblems([1001])]);
  const verdict = async () => (await server.grade({ problem: '1001', filename: 'one.c', source: RIGHT })).verdict;
  expect(await verdict()).toBe('AC');
  await flood();
  expect([namesOf('tests').length, await verdict()]).toEqual([1, 'AC']);
  await kill(server.child, 'SIGTERM');
  await flood();
  expect(namesOf('tests')).toEqual([]);
});

test('doctor shows the limit, and a bad one is refused', async () => {
  const env = { MAXN_CACHE_SIZE: '20gb', MAXN_SANDBOX: 'none', PATH: '' };
  expect((await maxn(['doctor'], { env })).stdout).toMatch(/cache .*up to 20 GB/);
  const { exitCode, stderr } = await maxn(['doctor'], { env: { MAXN_CACHE_SIZE: '500' } });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('MAXN_CACHE_SIZE: "500" is not a size such as')]);
});

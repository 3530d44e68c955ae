import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { shellCommand } from '../../judge/model/text.ts';
import { fileWith, folderWith, sumProblem } from '../support/files.ts';
import { BIN, lacks, maxn } from '../support/judge.ts';
import { arrayProblem, arraySolution } from '../support/problems.ts';

const ESCAPE = '\x1b';
const problem = arrayProblem();
const right = arraySolution();
const wrong = arraySolution('if (n == 50) printf("\\x1b[2J\\xff");');

describe.skipIf(lacks('gcc'))('grade', () => {
  test('shows a line for each solution and the failure, in plain text, and exits 1', async () => {
    const { stdout, stderr, exitCode } = await maxn(['grade', problem, right, wrong], {
      env: { FORCE_COLOR: '1', NO_COLOR: undefined },
    });
    expect([exitCode, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/^AC .*sum\.c +N=50 .* ms .*% of 1 s/);
    expect(stdout).toMatch(
      /test +max\/1: the output differs[\s\S]*expected +(\d+)\n +actual +\\x1B\[2J\\xFF\1\n +replay +maxn grade/,
    );
    expect(stdout).not.toContain(ESCAPE);
  });

  test('with --json prints one document, and saves it in ./results', async () => {
    const cwd = folderWith();
    const { stdout, exitCode } = await maxn(['grade', problem, right, '--json'], { cwd, env: { MAXN_RESULTS: '' } });
    const record = JSON.parse(stdout);
    expect([exitCode, readdirSync(join(cwd, 'results'))]).toEqual([0, [`${record.id}.json`]]);
    expect(record).toMatchObject({
      format: 1,
      kind: 'grade',
      results: [{ problem: 'sums', solution: right, language: 'c', verdict: 'AC' }],
    });
  });

  test('exits 2 for a fault of the problem, and says it once', async () => {
    const broken = arrayProblem({ 'reference.ts': 'export const solve = () => null.x;' });
    const { stderr, exitCode } = await maxn(['grade', broken, right, wrong]);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(
      /^maxn: on test small\/1, the reference reference\.ts threw TypeError.* at reference\.ts:1\n$/,
    );
  });

  test.skipIf(lacks('script') || process.platform !== 'linux')(
    'colours a terminal, unless NO_COLOR is set',
    async () => {
      const command = shellCommand([process.execPath, BIN, 'grade', problem, right]);
      const onTerminal = async (NO_COLOR) =>
        (await execa('script', ['-qec', command, '/dev/null'], { env: { TERM: 'xterm', NO_COLOR }, stdin: 'ignore' }))
          .stdout;
      expect(await onTerminal('')).toContain(`${ESCAPE}[32m`);
      expect(await onTerminal('1')).not.toContain(ESCAPE);
    },
  );

  test('with --watch grades again when a source or a test is saved, the failing test first', async () => {
    const source = (answer) =>
      `#include <stdio.h>\n#include "offset.h"\nint main(void) { int a; scanf("%d", &a); printf("%d", ${answer}); }`;
    const folder = folderWith({ 'main.c': source('a == 3 ? 0 : a + OFFSET'), 'offset.h': '#define OFFSET 0' });
    const echo = folderWith(
      Object.fromEntries(
        [1, 2, 3].flatMap((at) => [
          [`${at}.in`, `${at}`],
          [`${at}.out`, `${at}`],
        ]),
      ),
    );
    const watching = maxn(['grade', echo, 'main.c', '--watch', '--json'], { cwd: folder });
    let printed = '';
    watching.stdout.on('data', (bytes) => {
      printed += bytes;
    });
    const lastRound = () =>
      JSON.parse(printed.trim().split('\n').at(-1)).results[0].tests.map(({ name, verdict }) => name + verdict);
    const until = (tests) => vi.waitFor(() => expect(lastRound()).toEqual(tests), { timeout: 60_000 });
    try {
      await until(['1AC', '2AC', '3WA']);
      writeFileSync(join(folder, 'main.c'), source('a + OFFSET'));
      await until(['3AC', '1AC', '2AC']);
      writeFileSync(join(folder, 'offset.h'), '#define OFFSET 1');
      await until(['3WA']);
      writeFileSync(join(echo, '3.out'), '4');
      await until(['3AC', '1WA']);
      writeFileSync(join(echo, '0.out'), '1');
      writeFileSync(join(echo, '0.in'), '0');
      writeFileSync(join(echo, '1.out'), '2');
      await until(['1AC', '0AC', '2WA']);
    } finally {
      watching.kill('SIGINT');
    }
    expect((await watching).exitCode).toBe(130);
  });
});

test.skipIf(lacks('gcc'))("run passes the program's own bytes to a pipe, and reports on stderr", async () => {
  const { stdout, stderr, exitCode } = await maxn(['run', arraySolution('printf("\\x1b");')], { input: '2\n3 4\n' });
  expect([exitCode, stdout]).toEqual([0, `${ESCAPE}7\n`]);
  expect(stderr).toMatch(/^OK .* of 2 s/);
});

test('gen prints one input, the same for the same seed', async () => {
  const [first, again, other, max] = await Promise.all(
    [['--seed', 'a'], ['--seed', 'a'], ['--seed', 'b'], ['--max']].map(
      async (flags) => (await maxn(['gen', '2048', ...flags])).stdout,
    ),
  );
  expect(first).toBe(again);
  expect(first).not.toBe(other);
  expect(max).toMatch(/^20\n((\d+ ){19}\d+\n){20}$/);
});

test('list and show describe the bundled problems, in Korean too', async () => {
  expect((await maxn(['list'])).stdout).toMatch(/14500 +Tetromino +2 s, 512 MB +500×500/);
  expect((await maxn(['show', 'tetromino', '--locale', 'ko'])).stdout).toMatch(
    /테트로미노[\s\S]*Sample 1[\s\S]*8 s, 1056 MB +python/,
  );
});

test('doctor says what is in force, and how to raise it', async () => {
  const { stdout, exitCode } = await maxn(['doctor'], { env: { MAXN_SANDBOX: 'none', PATH: '' } });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /sandbox +none.*\nto raise it +MAXN_SANDBOX is none[\s\S]*rust +missing.*install Rust[\s\S]*typescript +ready/,
  );
});

test.each([
  [['grade', '99999', right], 'unknown problem "99999"'],
  [['grade', problem, 'absent.cpp'], "can't read the program absent.cpp: no such file"],
  [['grade', problem, fileWith('notes.txt', 'hello')], "can't tell the language of"],
  [['grade', problem, fileWith('big.c', ' '.repeat(17 * 2 ** 20))], 'is 17 MB; the limit is 16 MB'],
  [['grade', folderWith({ '1.in': '' }), right], 'is not a problem'],
  [['grade', right], 'there is no test beside'],
  [['grade', '14500'], 'name at least one solution'],
  [['grade', '14500', right, '--tolerance', '2'], 'is not between 0 and 1'],
  [['grade', sumProblem(), right, '--time-limit', '2'], '--time-limit: "2" is not a time'],
  [['grade', sumProblem(), right, '--output-limit', '2GB'], 'the most is 1024 MB'],
  [['grade', sumProblem(), right, '--jobs', '0'], '--jobs: 0 is not a whole number'],
  [['grade', sumProblem(), right, '--results', right], "can't write results to"],
  [['grade'], "missing required argument 'problem'"],
  [['gen', '14500', 'randon'], 'unknown generator "randon"; did you mean "random"?'],
  [[`grade${ESCAPE}[2J`], 'unknown command'],
])('bad input gets one short message and exit 2 (%#)', async (words, message) => {
  const results = folderWith();
  const { stdout, stderr, exitCode } = await maxn(words, { env: { MAXN_RESULTS: results } });
  expect([exitCode, stdout, readdirSync(results)]).toEqual([2, '', []]);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^maxn: [^\n]+\n(\(Did.*\n)?$/);
  expect(stderr).not.toContain(ESCAPE);
});

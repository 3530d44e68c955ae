// The crashes of Java, Kotlin, Rust and Go are tested beside their builds, which are too slow to repeat.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';
import { ODD_NAME } from './programs.ts';

/** The explanation for an oddly named file, with `MAIN` in place of that name. */
async function crashOf(extension, source, { beside = {}, ...options } = {}) {
  const folder = folderWith({ [ODD_NAME + extension]: source, ...beside });
  const { verdict, failure } = await gradeFile(join(folder, ODD_NAME + extension), options);
  expect(verdict).toBe('RE');
  return failure.crash?.replace(ODD_NAME + extension, 'MAIN');
}

describe.skipIf(process.platform !== 'linux' || lacks('gcc', 'g++'))('C and C++', () => {
  test.each([
    ['index 100000000 out of bounds', 'static int cells[500]; cells[n * 100000000] = n; return cells[n];'],
    ['division by zero', 'volatile int zero = 0; return (n + 6) / zero;'],
    ['assertion n == 2 failed', 'assert(n == 2);'],
  ])('%s', async (cause, statements) => {
    const source = `#include <assert.h>\nint main(int n, char **words) {\n  ${statements}\n}\n`;
    expect(await crashOf('.c', source)).toBe(`${cause} at MAIN:3`);
  });

  test('in a header of its own', async () => {
    const beside = { '내 도구.h': 'int first(volatile int *cells) {\n  return *cells;\n}\n' };
    const source = '#include "내 도구.h"\nint *nowhere;\nint main(void) { return first(nowhere); }\n';
    expect(await crashOf('.c', source, { beside })).toMatch(/null pointer.* at 내 도구\.h:2$/);
  });

  test('recursion without end is MLE, with a hint', async () => {
    const source =
      'int main(int n, char **words) { volatile char frame[999] = {1}; return main(n, words) ^ frame[0]; }';
    const { verdict, failure } = await gradeSource('deep.c', source, { memoryLimit: '32MB', timeLimit: '60s' });
    expect(verdict).toBe('MLE');
    expect(failure.hint).toContain('recursion');
  });

  test('an uncaught exception', async () => {
    expect(await crashOf('.cpp', 'struct Stuck {};\nint main() {\n  throw Stuck();\n}\n')).toBe(
      'uncaught Stuck at MAIN:3',
    );
  });

  test("inside the library, it is the user's line that is shown", async () => {
    const source =
      '#include <array>\nstd::array<int, 4> cells;\nint main(int n, char **) {\n  return cells[n << 28];\n}\n';
    expect(await crashOf('.cpp', source)).toBe('index out of bounds at MAIN:4');
  });
});

describe('Python', () => {
  for (const [language, tool] of [
    ['python', 'python3'],
    ['pypy', 'pypy3'],
  ]) {
    test.skipIf(lacks(tool))(`${language} shows the user's line, not the library's`, async () => {
      const crash = await crashOf('.py', 'import bisect, random\n\nrandom.randrange(0)\n', { language });
      expect(crash).toMatch(/^ValueError: empty range.* at MAIN:3$/);
    });
  }

  test.skipIf(lacks('python3'))('the last of two exceptions, in a module of its own', async () => {
    const beside = { 'tools.py': 'try:\n  [][0]\nexcept IndexError:\n  {}[7]\n' };
    expect(await crashOf('.py', 'import tools\n', { beside })).toBe('KeyError: 7 at tools.py:4');
  });
});

describe('JavaScript and TypeScript', () => {
  test.each([
    [
      '.js',
      'const board = [];\nboard[1][2];',
      "TypeError: Cannot read properties of undefined (reading '2') at MAIN:2",
    ],
    ['.js', "\nthrow 'stuck';", 'stuck at MAIN:2'],
    ['.js', "\n\nrequire('assert').ok(false, 'no');", 'AssertionError [ERR_ASSERTION]: no at MAIN:3'],
    ['.ts', 'type A = 1;\n\n\nawait 0;\nnew Array(-1);', 'RangeError: Invalid array length at MAIN:5'],
    ['.ts', "type A = 1;\n\nexport async function solve() {\n  throw new Error('no');\n}", 'Error: no at MAIN:4'],
  ])('%s: %j', async (extension, source, crash) => {
    expect(await crashOf(extension, source)).toBe(crash);
  });

  test('in an import of its own', async () => {
    const beside = { '내 도구 #1.ts': "interface A {}\nexport function fail() {\n  throw new Error('no');\n}" };
    const source = "import { fail } from './내 도구 #1';\nfail();";
    expect(await crashOf('.ts', source, { beside })).toBe('Error: no at 내 도구 #1.ts:3');
  });
});

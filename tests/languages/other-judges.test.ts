// Code as it was written for a judge on Windows, or for one with other libraries.
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { grade } from '../../judge/index.ts';
import { fileWith, folderWith, sumProblem } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';

afterEach(() => vi.unstubAllEnvs());

const USING = (header) => `#include <stdio.h>\n#include <${header}>\nint main(void) { printf("%d\\n", THREE); }\n`;

describe.skipIf(lacks('g++'))('Visual C++', () => {
  const BODY = `#include "stdafx.h"
#include <stdio.h>
void main(void) {
  char first[4], copy[4], gap; __int64 second;
  if (scanf_s("%[^ ]%c%I64d", first, 4, &gap, 1, &second) != 3) return;
  strcpy_s(copy, sizeof copy, first);
  printf_s("%I64d void main()\\n", copy[0] - '0' + second);
}`;

  test.each(['a.c', 'a.cpp'])('%s runs, with a note for each thing that Linux lacks', async (name) => {
    const problem = folderWith({ '1.in': '1 2\n', '1.out': '3 void main()\n' });
    const { verdict, build } = await gradeSource(name, BODY, { problem });
    expect(verdict).toBe('AC');
    expect(build.notes.map((note) => note.split(' ')[0])).toEqual(['%I64d', 'void', 'stdafx.h', '__int64,']);
  });

  test('a real mistake in such a source is the one that is shown', async () => {
    const { message } = await gradeSource('a.cpp', BODY.replace('return;', 'mistake;'));
    expect(message).toMatch(/^[^\n]*\n?a\.cpp:5.*mistake/);
  });

  test('a portable source is built as it is', async () => {
    const source = `#include <cstdio>\n#ifdef _WIN32\n#include "stdafx.h"\ntypedef __int64 wide; auto *f = gets_s;\n#endif
      #define scanf_s scanf\nstruct S { void main() {} }; int index, div;
      int main() { int a, b; scanf_s("%d %d", &a, &b); printf("%d", a + b); }`;
    expect(await gradeSource('a.cpp', source)).toMatchObject({ verdict: 'AC', build: { notes: [] } });
  });
});

describe.skipIf(lacks('gcc'))('headers', () => {
  test('ac-library/ beside the source is found', async () => {
    const folder = folderWith({ 'a.c': USING('atcoder/all'), 'ac-library/atcoder/all': '#define THREE 3' });
    expect((await gradeFile(join(folder, 'a.c'))).verdict).toBe('AC');
  });

  test("the user's include folders serve their own solution, and not a class's", async () => {
    const include = folderWith({ 'three.h': '#define THREE 3' });
    const folder = folderWith({ 'a.c': USING('three.h') });
    const config = fileWith('config.yaml', `maxn: 1\nlanguages: { c: { includeFolders: ["${include}"] } }`);
    const verdictOf = async (path, options) => (await grade(sumProblem(), path, options)).results[0].verdict;
    expect([await verdictOf(join(folder, 'a.c'), { config }), await verdictOf(folder, { config })]).toEqual([
      'AC',
      'CE',
    ]);
    vi.stubEnv('C_INCLUDE_PATH', include);
    expect([await verdictOf(join(folder, 'a.c')), await verdictOf(folder)]).toEqual(['AC', 'CE']);
  });

  test.each([
    ['windows.h', 'exists only on Windows'],
    ['boost/no-such.hpp', 'libboost-dev'],
  ])('%s gets one line of advice', async (header, advice) => {
    expect((await gradeSource('a.c', USING(header))).message.split('\n')[0]).toContain(advice);
  });
});

test.skipIf(lacks('rustc'))('a crate gets one line of advice', async () => {
  const { message } = await gradeSource('a.rs', 'use proconio::input;\nfn main() { input! { a: i32 } }');
  expect(message).toMatch(/^proconio seems to be a crate.*cargo build/);
});

test.skipIf(lacks('python3'))('Python converts an integer of over 4,300 digits, with a note', async () => {
  const problem = folderWith({ '1.in': `1 ${'9'.repeat(4301)}\n`, '1.out': `1${'0'.repeat(4301)}\n` });
  const { verdict, build } = await gradeSource('a.py', 'print(sum(map(int, input().split())))', { problem });
  expect([verdict, build.notes]).toEqual(['AC', [expect.stringContaining('set_int_max_str_digits')]]);
});

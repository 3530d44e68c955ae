import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { findOnPath } from '../../judge/files/places.ts';
import { run } from '../../judge/index.ts';
import { c, cpp } from '../../judge/languages/builtin/c.ts';
import { withStandardFormats } from '../../judge/languages/builtin/visual-c.ts';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';
import { executableWith, ODD_NAME, runProgram, SUM } from './programs.ts';

describe.skipIf(lacks('gcc', 'g++'))('C and C++', () => {
  test('old C, with the macros that judges define and the maths library', async () => {
    const source = `#include <math.h>
      #if defined ONLINE_JUDGE && defined BOJ
      main() { int a, b; scanf("%d %d", &a, &b); printf("%d", (int)sqrt(a + b + 6)); system("pause"); }
      #endif`;
    const result = await gradeSource(`${ODD_NAME}.c`, source);
    expect(result).toMatchObject({ verdict: 'AC', language: 'c', limits: { timeMs: 2000, memoryMB: 512 } });
    expect(result.build.command).toContain('-O2');
  });

  test.each([
    ['its headers', SUM.cpp],
    ['its syntax alone', `${SUM.c}struct Cell { int &at(int *row) { return *new int(*row); } };`],
  ])('C++ saved as .c is known by %s', async (_, source) => {
    expect(await gradeSource('sum.c', source)).toMatchObject({ verdict: 'AC', build: { notes: ['built as C++'] } });
  });

  test.each([
    ['gnu++20', 'template <class T> concept Anything = true;'],
    ['gnu++14', 'void thrower() throw(int) {}'],
  ])('a source that needs %s', async (standard, line) => {
    const { verdict, build } = await gradeSource('sum.cpp', SUM.cpp + line);
    expect(verdict).toBe('AC');
    expect(build.notes).toEqual([`built with -std=${standard}`]);
    expect(build.command).toContain(`-std=${standard}`);
  });

  test("a compile error names the user's file and line", async () => {
    const { verdict, message } = await gradeSource(`${ODD_NAME}.cpp`, 'int main() {\n  return missing;\n}\n');
    expect(verdict).toBe('CE');
    expect(message).toContain(`${ODD_NAME}.cpp:2:`);
    expect(message).not.toContain('maxn-main');
  });

  test('an include above the folder needs --source-root', async () => {
    const root = folderWith({ 'lib/sum.h': SUM.c, 'day1/sum.c': '#include "../lib/sum.h"\n' });
    const alone = await gradeFile(join(root, 'day1/sum.c'));
    expect(alone.verdict).toBe(alone.sandbox === 'full' ? 'CE' : 'AC');
    expect((await gradeFile(join(root, 'day1/sum.c'), { sourceRoot: root })).verdict).toBe('AC');
  });

  test('without static libraries it links dynamically, whatever the standard', async () => {
    const wrapper = executableWith(
      'g++',
      `#!/bin/sh
      case "$*" in *-static*gnu++20*) echo 'ld: cannot find -lc' >&2; exit 1;; esac
      exec ${findOnPath('g++')} "$@"`,
    );
    vi.stubEnv('PATH', `${dirname(wrapper)}:${process.env.PATH}`);
    const result = await gradeSource('sum.cpp', `${SUM.cpp}template <class T> concept Anything = true;`);
    expect(result).toMatchObject({
      verdict: 'AC',
      build: { notes: ['built with -std=gnu++20', 'linked dynamically'] },
    });
  });

  test('%I64d reads and prints 64 bits, with a note', async () => {
    const source = `#include <stdio.h>
      int main(void) { long long a; scanf("%I64d", &a); printf("%I64d %I64u %I64x [%-12I64d]", a, -a, a, a); }`;
    const problem = folderWith({
      '1.in': '4294967296\n',
      '1.out': '4294967296 18446744069414584320 100000000 [4294967296  ]\n',
    });
    expect(await gradeSource('a.c', source, { problem })).toMatchObject({
      verdict: 'AC',
      build: { notes: [expect.stringContaining('a Linux judge would differ')] },
    });
  });

  test('bits/stdc++.h is precompiled for the third source that includes it', async () => {
    // A small stand-in for the header. It records which compiler run read it.
    const system = folderWith({ 'bits/stdc++.h': '#include <cstdio>\nconst char *from = __BASE_FILE__;\n' });
    const config = fileWith(
      'config.yaml',
      `{maxn: 1, languages: {cpp: {flags: [-isystem, ${system}], readable: [${system}]}}}`,
    );
    const source = '#include <bits/stdc++.h>\nint main() { std::puts(from); }\n';
    const wasReadAfresh = [];
    for (const name of ['a.cpp', 'b.cpp', 'c.cpp', 'd.cpp']) {
      wasReadAfresh.push((await run(fileWith(name, source), { config })).results[0].stdout.includes('maxn-main'));
    }
    expect(wasReadAfresh).toEqual([true, true, false, false]);
  });
});

describe('Windows formats', () => {
  test.each([
    ['printf("%020I64X %*I64i %I32d")', 'printf("%020llX %*lli %d")'],
    ['printf("%" "I64d")', 'printf("%" "lld")'],
    [`f('"', 1'000, "%%%I64d")`, `f('"', 1'000, "%%%lld")`],
  ])('%s is changed', (source, changed) => {
    expect(withStandardFormats(source)).toBe(changed);
  });

  test.each(['a %I64d', 'printf("%%I64d")', '// "%I64d"', 'puts("%I64d")', 'cout << "%I64d"', 'f("I64d is")'])(
    '%s is left',
    (source) => {
      expect(withStandardFormats(source)).toBe(source);
    },
  );
});

describe('other machines', () => {
  const real = Object.getOwnPropertyDescriptors(process);
  afterEach(() => Object.defineProperties(process, { arch: real.arch, platform: real.platform }));

  test('char is signed on arm64', async () => {
    Object.defineProperty(process, 'arch', { value: 'arm64' });
    const languages = await import('../../judge/languages/builtin/c.ts?arm64');
    for (const { flags } of [languages.c, languages.cpp]) expect(flags).toContain('-fsigned-char');
  });

  test("on macOS, Homebrew's newest GCC comes before the system's compiler", async () => {
    const folder = folderWith();
    for (const name of ['g++', 'g++-9', 'g++-114', 'g++-13', 'gcc-113', 'gcc-ar-115']) {
      writeFileSync(join(folder, name), '#!/bin/sh\necho 1\n', { mode: 0o755 });
    }
    vi.stubEnv('PATH', folder);
    Object.defineProperty(process, 'platform', { value: 'darwin' });
    expect((await cpp.locate()).executable).toBe(join(folder, 'g++-114'));
    expect((await c.locate()).executable).toBe(join(folder, 'gcc-113'));
  });

  const probe = execaSync('clang++', ['-stdlib=libc++', '-xc++', '-E', '-'], {
    input: '#include <new>',
    reject: false,
  });

  test.skipIf(probe.failed)("Clang's own library gets a bits/stdc++.h", async () => {
    const wrapper = executableWith('g++', `#!/bin/sh\nexec ${findOnPath('clang++')} -stdlib=libc++ "$@"`);
    vi.stubEnv('PATH', `${dirname(wrapper)}:${process.env.PATH}`);
    const source = '#include <bits/stdc++.h>\nint main() { std::cout << std::gcd(6, 9); }';
    expect(await gradeSource('a.cpp', source, { timeScale: 5 })).toMatchObject({
      verdict: 'AC',
      build: { toolchain: expect.stringContaining('clang') },
    });
  });
});

describe.skipIf(lacks('gcc'))("a package's settings", () => {
  const outputOf = async (path, extras) => (await runProgram(path, { extras })).outcome.stdout.toString();

  test('its standard is tried first, and the usual one after it', async () => {
    const path = fileWith('a.c', '#include <stdio.h>\nint main(void) { printf("%ld", __STDC_VERSION__); }\n');
    expect(await outputOf(path, { standard: 'gnu99' })).toBe('199901');
    expect(await outputOf(path, { standard: 'gnu77' })).toBe('201112');
  });

  test('companions are linked, and a change in what they include is noticed', async () => {
    const library = folderWith({ 'one.h': '#define ONE 1\n' });
    const root = folderWith({
      'main.c': '#include <stdio.h>\nint one(void), two(void);\nint main(void) { printf("%d", one() + two()); }\n',
      'one.c': '#include <one.h>\nint one(void) { return ONE; }\n',
      'two.c': 'int two(void) { return 2; }\n',
    });
    const extras = { includeFolders: [library], companions: [join(root, 'one.c'), join(root, 'two.c')] };
    expect(await outputOf(join(root, 'main.c'), extras)).toBe('3');
    writeFileSync(join(library, 'one.h'), '#define ONE 10\n');
    expect(await outputOf(join(root, 'main.c'), extras)).toBe('12');
  });
});

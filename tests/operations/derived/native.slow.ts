import { describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '../../support/files.ts';
import { gradeFile, lacks } from '../../support/judge.ts';
import { listSum, listValidator, TESTLIB } from '../../support/testlib.ts';

import { SAMPLE } from './support.ts';

describe.skipIf(lacks('g++'))('a native problem with a testlib validator', { timeout: 120_000 }, () => {
  const files = { 'testlib.h': TESTLIB, ...SAMPLE };
  const spec = (more) => `maxn: 1\nvalidator: validator.cpp\ntests: [{ group: samples, files: "*.in" }]\n${more}\n`;

  test('a reference that is a module has to meet the limit too', async () => {
    const source = `export function solve(text) {
      const [n, ...a] = text.trim().split(/\\s+/).map(Number);
      while (n === 5000 && a[0] === 1) continue;
      return a.reduce((sum, value) => sum + value);
    }`;
    const limits = 'limits: { time: 300ms, allowances: off }\nreference: reference.ts';
    const problem = folderWith({
      ...files,
      'validator.cpp': listValidator(),
      'reference.ts': source,
      'problem.yaml': spec(limits),
    });
    const { verdict, caveats } = await gradeFile(
      fileWith('same.c', listSum('while (n == 5000 && a[0] == 1) spend(1);')),
      { problem },
    );
    expect([verdict, caveats.join()]).toEqual(['AC', expect.stringContaining('did not finish within 300 ms')]);
  });

  test('a size without a bound gives no max-N', async () => {
    const validator = listValidator().replace('readInt(1, 5000, "n")', 'readInt()');
    const testlib = TESTLIB.replace(
      'void readSpace',
      'int readInt() { return readInt(0, 1 << 30, ""); }\n  void readSpace',
    );
    const problem = folderWith({
      ...files,
      'testlib.h': testlib,
      'validator.cpp': validator,
      'right.c': listSum(),
      'problem.yaml': spec('reference: right.c'),
    });
    const result = await gradeFile(fileWith('right.c', listSum()), { problem });
    expect(result).toMatchObject({
      verdict: 'AC',
      maxN: null,
      basis: { isStrong: false, sizes: { size: 3 }, bounds: {} },
    });
    expect(result.caveats).toContain('no max-N input could be made: size has no stated bound');
  });
});

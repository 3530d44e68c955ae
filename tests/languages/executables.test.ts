import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';
import { executableWith, ODD_NAME, SUM } from './programs.ts';

describe.skipIf(process.platform !== 'linux' || lacks('gcc'))('binaries', () => {
  test.each([
    ['static', ['-static']],
    ['dynamic', []],
  ])('%s, whatever its extension', async (_, flags) => {
    const path = join(folderWith(), `${ODD_NAME}.py`);
    await execa('gcc', ['-x', 'c', '-', ...flags, '-o', path], { input: SUM.c });
    expect(await gradeFile(path)).toMatchObject({ verdict: 'AC', language: 'executable' });
  });

  test('one for another machine is JE', async () => {
    const result = await gradeSource('sum', Buffer.concat([Buffer.from('\x7fELF'), Buffer.alloc(100)]));
    expect(result).toMatchObject({ verdict: 'JE', message: expect.stringContaining('not a program for this machine') });
  });
});

describe('scripts', () => {
  test.each(['#!/bin/sh', '#! /bin/sh -e', '#!/usr/bin/env sh', '#!/usr/bin/env -S sh -e -u'])(
    '%s, with CRLF and no x bit',
    async (line) => {
      const result = await gradeSource(`${ODD_NAME}.sh`, `${line}\n${SUM.shell}`.replaceAll('\n', '\r\n'));
      expect(result).toMatchObject({ verdict: 'AC', language: 'executable' });
    },
  );

  test.each(['/usr/bin/env no-such-shell', '/no/such/python2'])('a missing %s is JE', async (interpreter) => {
    const { verdict, message } = await gradeSource('sum', `#!${interpreter}\n`);
    expect(verdict).toBe('JE');
    expect(message).toMatch(/^sum needs \S*(no-such-shell|python2), which is not installed$/);
  });

  test('one without a #! line is refused', async () => {
    await expect(gradeFile(executableWith('sum', SUM.shell))).rejects.toThrow('nor a script with a #! line');
  });
});

describe('shell wrappers', () => {
  test('a pipeline needs --allow-fork, and is told so', async () => {
    const path = fileWith('sum.sh', `#!/bin/sh\ncat > copy\ncat copy | { ${SUM.shell} }\n`);
    expect((await gradeFile(path, { allowFork: true })).verdict).toBe('AC');
    const { sandbox, failure } = await gradeSource('sum.sh', `#!/bin/sh\ncat | { ${SUM.shell} }\n`);
    expect(failure?.hint).toBe(sandbox === 'full' ? 'it starts other processes, which needs --allow-fork' : undefined);
  });

  for (const [tool, name, source] of [
    ['node', 'sum.cjs', SUM.javascript],
    ['python3', 'sum.py', SUM.python],
    ['java', 'Sum.java', 'class Sum { public static void main(String[] words) { System.out.print(3); } }'],
  ]) {
    test.skipIf(lacks(tool === 'java' ? 'javac' : tool))(`one starts ${tool} on the file beside it`, async () => {
      const folder = folderWith({ 'run.sh': `#!/bin/sh\n${tool} "$(dirname "$0")/${name}"\n`, [name]: source });
      const result = await gradeFile(join(folder, 'run.sh'), { allowFork: true, timeLimit: '60s' });
      expect(result).toMatchObject({ verdict: 'AC', failure: null });
    });
  }
});

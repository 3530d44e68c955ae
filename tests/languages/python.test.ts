import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { gradeFile, gradeSource, lacks } from '../support/judge.ts';
import { ODD_NAME, SUM } from './programs.ts';

describe.each([
  { language: 'python', tool: 'python3', limits: { timeMs: 8000, memoryMB: 1056 } },
  { language: 'pypy', tool: 'pypy3', limits: { timeMs: 8000, memoryMB: 1152 } },
])('$language', ({ language, tool, limits }) => {
  test.skipIf(lacks(tool))('runs with its own modules, and no neighbour hides the library', async () => {
    const root = folderWith({
      [`day 1/${ODD_NAME}.py`]:
        'import heapq\nfrom 읽기 import words\nfrom lib.sums import add\nprint(add(words))\nexit()\n',
      'day 1/읽기.py': iconv.encode('# 입력\r\nwords = open(0).read().split()\r\n', 'cp949'),
      'day 1/heapq.py': 'print("another exercise")\n',
      'lib/sums.py': 'from .numbers import parse\nadd = lambda words: sum(map(parse, words))\n',
      'lib/numbers.py': 'parse = int\n',
    });
    const result = await gradeFile(join(root, `day 1/${ODD_NAME}.py`), { language, sourceRoot: root });
    expect(result).toMatchObject({ verdict: 'AC', language, limits });
  });
});

describe.skipIf(lacks('python3'))('Python', () => {
  test('a syntax error is CE, at its line', async () => {
    const { verdict, message } = await gradeSource('합 계.py', 'a = 3\nprint a\n');
    expect(verdict).toBe('CE');
    expect(message).toContain('File "합 계.py", line 2');
  });

  test('a #! line gives a file without an extension its language', async () => {
    const result = await gradeSource('sum', `\ufeff#!/usr/bin/env python3\r\n${SUM.python}`);
    expect(result).toMatchObject({ verdict: 'AC', language: 'python' });
  });

  test('starting a process gets the hint to allow it', async () => {
    const { sandbox, failure } = await gradeSource('sum.py', 'import os\nos.fork()\nexit(1)\n');
    expect(failure.hint).toBe(sandbox === 'full' ? 'it starts other processes, which needs --allow-fork' : undefined);
  });
});

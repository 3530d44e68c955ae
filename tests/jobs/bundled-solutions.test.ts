import { readdirSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../judge/files/places.ts';
import { VERDICTS_BY_FOLDER } from '../../judge/model/verdict.ts';
import { gradeFile, lacks } from '../support/judge.ts';

const TOOLS = {
  '.c': 'gcc',
  '.cpp': 'g++',
  '.py': 'python3',
  '.java': 'javac',
  '.kt': 'kotlinc',
  '.rs': 'rustc',
  '.go': 'go',
};

/** Smaller limits, so that the solutions that must pass them do so sooner. */
const LIMITS = {
  'time-limit': { timeLimit: '500ms' },
  'memory-limit': { memoryLimit: '64MB' },
  borderline: { timeLimit: '500ms' },
};

const root = join(PACKAGE_ROOT, 'solutions');

describe.each(readdirSync(root))('%s', (name) => {
  const solutions = readdirSync(join(root, name), { recursive: true }).filter((path) => extname(path));
  for (const path of solutions) {
    test.skipIf(lacks(TOOLS[extname(path)] ?? process.execPath))(`${path} gets its folder's verdict`, async () => {
      const result = await gradeFile(join(root, name, path), { problem: name.split('-')[0], ...LIMITS[dirname(path)] });
      expect(VERDICTS_BY_FOLDER[dirname(path)], JSON.stringify(result.failure ?? result.message)).toContain(
        result.verdict,
      );
    });
  }
});

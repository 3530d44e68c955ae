import { fileWith, folderWith } from '../../support/files.ts';
import { gradeFile } from '../../support/judge.ts';
import { listSum, listValidator, TESTLIB } from '../../support/testlib.ts';

export const SAMPLE = { 'sample_1.in': '3\n1 2 3\n', 'sample_1.out': '6\n' };
const WEAK = {
  'metadata.yaml': 'timeLimitMs: 300\n',
  ...SAMPLE,
  'generator.c':
    '#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { printf("2\\n%d 4\\n", 1 + atoi(v[1]) % 9); }\n',
  'validator.cpp': listValidator(),
};

const PROBLEMS = {
  1001: { ...WEAK, 'correct.c': listSum() },
  1002: { ...WEAK, 'correct.c': listSum('', 'int') },
  1003: { ...WEAK, 'correct_a.c': listSum('sum += n > 3;'), 'correct_b.c': listSum() },
  1004: { ...WEAK, 'correct.c': listSum('if (n > 1000) abort();') },
  1005: WEAK,
  1011: { ...WEAK, 'correct.c': listSum('if (n == 1) return 0;') },
  1006: { ...WEAK, 'correct.c': listSum(), 'validator.cpp': listValidator().replace('inf.readEof();', '') },
  1007: {
    ...WEAK,
    'correct.c': listSum(),
    'validator.cpp': listValidator('ensure(n < 4 || n * 7919 % 1009 == 1010);'),
  },
  1008: { 'metadata.yaml': '', 'validator.cpp': WEAK['validator.cpp'], 'generator.c': WEAK['generator.c'] },
  1009: { ...WEAK, 'correct.c': listSum('if (n == 5000 && a[0] == a[1]) spend(190);') },
  1010: {
    ...WEAK,
    'correct.c': listSum(),
    'validator.cpp': listValidator('for (volatile int loops = n > 3; loops;) continue;'),
  },
};

const archiveFiles = () => ({
  'third_party/testlib/testlib.h': TESTLIB,
  ...Object.fromEntries(
    Object.entries(PROBLEMS).flatMap(([id, files]) =>
      Object.entries(files).map(([name, text]) => [`testcase/boj/${id}/${name}`, text]),
    ),
  ),
});

/** A small archive of problems that sum a list, and solutions to them by what is wrong with each. */
export function weakArchive() {
  const problems = folderWith(archiveFiles());
  const sources = {
    right: listSum(),
    narrow: listSum('', 'int'),
    short: listSum('if (n > 500) abort();'),
    slow: listSum('spend(n * (double)n / 20000);'),
    slowOnTies: listSum('if (n == 5000 && a[0] == a[1]) spend(400);'),
  };
  const solutions = Object.fromEntries(
    Object.entries(sources).map(([name, source]) => [name, fileWith(`${name}.c`, source)]),
  );
  const graded = (problem, solution, options = {}) => gradeFile(solutions[solution], { problem, problems, ...options });
  return { problems, solutions, graded };
}

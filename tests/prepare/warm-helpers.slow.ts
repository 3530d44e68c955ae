import { describe, expect, test } from 'vitest';
import { stress } from '../../judge/index.ts';
import { withRuntime } from '../../judge/operations/runtime.ts';
import { HelperProgram } from '../../judge/prepare/helper-program.ts';
import { lacksWarmRuns } from '../operations/stress/warm-support.ts';
import { fileWith } from '../support/files.ts';
import { lacks } from '../support/judge.ts';
import { arrayProblem, arraySolution, SUM_SPEC } from '../support/problems.ts';

const LIMITS = { timeMs: 20_000, memoryMB: 512, outputMB: 1 };
const SEEDS = Array.from({ length: 6 }, (_, at) => [`${at + 1}`, '한 글']);

function withGenerator(name, source, work) {
  return withRuntime({}, async (runtime) =>
    work(await HelperProgram.build(runtime, 'generator', fileWith(name, source), LIMITS)),
  );
}

const PYTHON = 'import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(random.random(), sys.argv[2:])';

describe.skipIf(lacksWarmRuns)('a warm generator', () => {
  test.for([
    ['python3', 'a.py', PYTHON],
    ['pypy3', 'a.pypy', PYTHON],
    ['node', 'a.js', 'console.log(process.argv[2] * 7, process.argv.slice(3))'],
    [
      'gcc',
      'a.c',
      '#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { srand(atoi(v[1])); printf("%d %d %s", rand(), n, v[2]); }',
    ],
    [
      'javac',
      'A.java',
      'class A { public static void main(String[] v) { System.out.println(new java.util.Random(Long.parseLong(v[0])).nextInt() + v[1]); } }',
    ],
  ])('on %s draws what a cold one does', async ([tool, name, source], { skip }) => {
    if (lacks(tool)) skip();
    await withGenerator(name, source, async (generator) => {
      const cold = await Promise.all(SEEDS.map((args) => generator.run(Buffer.alloc(0), args)));
      expect(new Set(cold.map(String)).size).toBe(SEEDS.length);
      expect((await generator.generateWarm(SEEDS)).map(String)).toEqual(cold.map(String));
    });
  });

  test.for([
    ['python3', 'a.py', 'import random\nprint(random.random())'],
    ['pypy3', 'a.pypy', 'import random\nprint(random.random())'],
    ['node', 'a.js', 'console.log(Math.random())'],
    [
      'g++',
      'a.cpp',
      '#include <cstdio>\n#include <ctime>\nlong seed = [] { timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_nsec; }();\nint main() { printf("%ld", seed); }',
    ],
  ])('on %s that takes no seed still varies', async ([tool, name, source], { skip }) => {
    if (lacks(tool)) skip();
    const outputs = await withGenerator(name, source, (generator) => generator.generateWarm(SEEDS));
    expect(new Set(outputs.map(String)).size).toBe(SEEDS.length);
  });

  test.skipIf(lacks('gcc'))('that is seeded by an address is left to cold runs', async () => {
    const source = '#include <stdio.h>\nint main(void) { int local; printf("%p", &local); }';
    expect(await withGenerator('a.c', source, (generator) => generator.generateWarm(SEEDS))).toEqual([]);
  });
});

describe.skipIf(lacksWarmRuns || lacks('python3', 'gcc'))('in a stress run', () => {
  /** The driver, and so a warm run alone, has this module loaded. */
  const IS_WARM = "import sys\nwarm = 'resource' in sys.modules\n";
  const generator = fileWith('gen.py', 'import sys\nn = int(sys.argv[1]) % 50\nprint(n)\nprint(*[1] * n)');
  const stressWith = (reference, solution, validator = undefined) =>
    stress({ generator, reference: fileWith('ref.py', reference), validator }, solution, {
      runs: 30,
      seed: '1',
      jobs: 1,
    });

  test('a reference that is wrong only when warm fails no solution', async () => {
    const reference = `${IS_WARM}n = int(input())\nprint(n + (warm and n > 9))`;
    expect(await stressWith(reference, arraySolution())).toMatchObject({ verdict: 'AC', runs: 30 });
  });

  test('nor does it pass one that is wrong in the same way', async () => {
    const reference = `${IS_WARM}n = int(input())\nprint(0 if warm else n)`;
    expect(await stressWith(reference, arraySolution('sum = 0;'))).toMatchObject({ verdict: 'WA' });
  });

  test('a failure on an input that only a warm validator accepts is not reported', async () => {
    const validator = fileWith('valid.py', `${IS_WARM}assert int(input()) != 20 or warm`);
    const record = await stressWith('print(input())', arraySolution('sum += n == 20;'), validator);
    expect(record).toMatchObject({
      verdict: 'AC',
      runs: 29,
      caveats: [expect.stringContaining('is not a valid input')],
    });
  });

  test.each([
    ['testlib', 'out, ans = (open(path).read() for path in sys.argv[2:4])', 0, 1],
    ['kattis', 'out, ans = sys.stdin.read(), open(sys.argv[2]).read()', 42, 43],
  ])('a %s checker accepts warm, and rejects cold', async (protocol, reading, yes, no) => {
    // It accepts -1 only when it is warm, which shows that it ran warm.
    const checker = `${IS_WARM}${reading}\nsys.exit(${yes} if out == ans or (warm and int(out) == -1) else ${no})`;
    const spec = `${SUM_SPEC}checker: { file: check.py, protocol: ${protocol} }\n`;
    const problem = arrayProblem({ 'problem.yaml': spec, 'check.py': checker });
    const options = { runs: 40, seed: '1', jobs: 1, shrinkFor: '1ms' };
    expect(await stress(problem, arraySolution('if (n > 6) sum = -1;'), options)).toMatchObject({ verdict: 'AC' });
    expect(await stress(problem, arraySolution('if (n > 6) sum = -2;'), options)).toMatchObject({ verdict: 'WA' });
  });
});

// How fast stress testing runs, against starting the same programs cold on one core.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath, PACKAGE_ROOT } from '../judge/files/places.ts';
import { compiled, MAXN, type Row, raceRates, rateOf, skipped, timed, WORK } from './harness.ts';
import { solution, stressing } from './stress.ts';

const RUNS = 3000;
const COLD_STARTS = 20;
const ROLES = ['generator', 'reference', 'solution'];

/** How many times a second a bare loop can start the commands, one after the other. */
function coldRate(runs: number, ...commands: string[][]): () => number {
  const [loop, input] = [compiled('benchmarks/programs/launch-loop.c'), join(WORK, 'two-numbers.in')];
  writeFileSync(input, '2\n1 2\n');
  return () =>
    1 / commands.reduce((seconds, command) => seconds + 1 / rateOf(runs, [loop, `${runs}`, input, ...command]), 0);
}

/** Not a version manager's shim, which takes longer to start than Python does. */
export function realPython(name = 'python3'): string {
  return timed([name, '-c', 'import sys; print(sys.executable)']).stdout.trim();
}

/** The generator, the reference and the solution of a small problem, in one language. */
export function sumsIn(extension: string): string[] {
  return ROLES.map((role) => join(PACKAGE_ROOT, `benchmarks/programs/sums/${role}.${extension}`));
}

export function stressingAll([generator, reference, path]: string[], runs: number): string[] {
  return [...MAXN, 'stress', '--generator', generator!, '--reference', reference!, path!, '--runs', `${runs}`];
}

function emptyJavaProgram(): string[] {
  writeFileSync(join(WORK, 'Empty.java'), 'class Empty { public static void main(String[] arguments) {} }');
  timed(['javac', '-d', WORK, join(WORK, 'Empty.java')]);
  return [findOnPath('java')!, '-XX:+UseSerialGC', '-XX:-UsePerfData', '-cp', WORK, 'Empty'];
}

/** A solution to 14500, whose generators and reference are modules. */
export function stressRate(): Row[] {
  const row = (what: string, file: string, floor: () => number, target: number, rounds = 1): Row => {
    const command = [...MAXN, ...stressing(solution(`14500-tetromino/accepted/${file}`), RUNS)];
    return raceRates(`stress, ${what}`, () => rateOf(RUNS, command), floor, rounds, target);
  };
  const execLoop = coldRate(RUNS, [compiled('benchmarks/programs/add.cpp')]);
  const python = coldRate(COLD_STARTS, [realPython(), '-c', 'pass']);
  const node = coldRate(COLD_STARTS, [process.execPath, '-e', '0']);
  const onJvm = (language: string, file: string, tool: string): Row[] =>
    findOnPath(tool)
      ? [row(`${language}, against cold starts of an empty class`, file, coldRate(COLD_STARTS, emptyJavaProgram()), 10)]
      : skipped(language, tool);
  return [
    row('C++, against a bare launch loop', 'bfs.cpp', execLoop, 1.1, 9),
    row('Python, against its cold starts', 'shape-table.py', python, 8),
    row('a script on Node, against its cold starts', 'tromino-plus-one.ts', node, 8),
    row('a TypeScript module, against cold starts of Node', 'shape-table.ts', node, 8),
    ...onJvm('Java', 'pruned-dfs.java', 'javac'),
    ...onJvm('Kotlin', 'turn-and-flip.kt', 'kotlinc'),
  ];
}

/** A generator, a reference and a solution that are all programs. */
export function stressRoles(): Row[] {
  const row = (language: string, interpreter: string, files: string[], runs: number, ...flags: string[]): Row => {
    const cold = coldRate(COLD_STARTS, ...files.map((file) => [interpreter, file]));
    const command = [...stressingAll(files, runs), ...flags];
    return raceRates(
      `stress, all in ${language}, against starting the three cold`,
      () => rateOf(runs, command),
      cold,
      1,
      10,
    );
  };
  const config = join(WORK, 'pypy.yaml');
  writeFileSync(config, 'maxn: 1\nlanguages:\n  pypy: { extensions: [.py] }\n');
  return [
    row('Python', realPython(), sumsIn('py'), 2000),
    ...(findOnPath('pypy3')
      ? [row('PyPy', realPython('pypy3'), sumsIn('py'), 1000, '--config', config)]
      : skipped('PyPy', 'pypy3')),
    row('JavaScript', process.execPath, sumsIn('cjs'), 2000),
  ];
}

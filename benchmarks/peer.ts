// The same work by maxn and by online-judge-tools, with two jobs each.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findOnPath } from '../judge/files/places.ts';
import { shellCommand } from '../judge/model/text.ts';
import { compiled, env, MAXN, plainProblem, type Row, raceRates, rateOf, skipped, WORK } from './harness.ts';
import { realPython, stressingAll, sumsIn } from './stress-rate.ts';

const JOBS = ['--jobs', '2'];
const TINY_TESTS = 1000;
const SEARCH_MS = 5000;

/** oj searches until it finds a failure, so it is stopped after a time, and the attempts that it logged are counted. */
function searchRateOfOj([generator, reference, solution]: string[][]): number {
  const [expected, actual] = [shellCommand(reference!), shellCommand(solution!)];
  const words = [
    'generate-input',
    ...JOBS,
    '-d',
    join(WORK, 'hacks'),
    '--hack-expected',
    expected,
    '--hack-actual',
    actual,
  ];
  const options = { env, encoding: 'utf8', maxBuffer: 2 ** 30, timeout: SEARCH_MS } as const;
  const { stdout, stderr, signal } = spawnSync('oj', [...words, shellCommand(generator!)], options);
  if (!signal) throw new Error(`oj ended by itself:\n${stdout}${stderr}`);
  return ((stdout.match(/^\[INFO\] hack\.\.\./gm)?.length ?? 0) * 1000) / SEARCH_MS;
}

export function peer(): Row[] {
  if (!findOnPath('oj')) return skipped('the comparison with online-judge-tools', 'oj');
  const problem = plainProblem('peer-sums', TINY_TESTS, (index) => [`${index} 2\n`, `${index + 2}\n`]);
  const add = compiled('benchmarks/programs/add.cpp');
  const stress = (language: string, files: string[], commands: string[][], runs: number, target: number): Row =>
    raceRates(
      `stress, all in ${language}, against oj`,
      () => rateOf(runs, [...stressingAll(files, runs), ...JOBS]),
      () => searchRateOfOj(commands),
      3,
      target,
    );
  const binaries = ['generator', 'reference', 'solution'].map((role) => [
    compiled(`benchmarks/programs/sums/${role}.cpp`),
  ]);
  const scripts = sumsIn('py').map((file) => [realPython(), file]);
  return [
    raceRates(
      '1,000 tiny tests of a compiled program, against oj',
      () => rateOf(TINY_TESTS, [...MAXN, 'grade', problem, add, ...JOBS]),
      () => rateOf(TINY_TESTS, ['oj', 'test', '-d', problem, '-c', shellCommand([add]), ...JOBS]),
      3,
      10,
    ),
    stress('C++', sumsIn('cpp'), binaries, 10_000, 4),
    stress('Python', sumsIn('py'), scripts, 1500, 10),
  ];
}

// What the judge itself costs, in time and in memory.
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { GradeRecord } from '../judge/index.ts';
import { median } from '../judge/model/statistics.ts';
import { compiled, judgeMemory, MAXN, plainProblem, type Row, race, timed } from './harness.ts';

const TINY_TESTS = 2000;

const sums = (count: number): string =>
  plainProblem(`sums-${count}`, count, (index) => [`${index} 2\n`, `${index + 2}\n`]);

export function launch(): Row[] {
  const [problem, add] = [sums(TINY_TESTS), compiled('benchmarks/programs/add.cpp')];
  const loop = [compiled('benchmarks/programs/launch-loop.c'), `${TINY_TESTS}`, join(problem, '1.in'), add];
  const { ratio, subjectMs, floorMs } = race(
    [...MAXN, 'grade', problem, add, '--jobs', '1', '--require-sandbox'],
    loop,
    11,
  );
  const measured = `${ratio.toFixed(2)}× (${subjectMs.toFixed(0)} ms, ${floorMs.toFixed(0)} ms)`;
  return [{ what: '2,000 tiny tests, against a bare launch loop', measured, target: '≤ 1.6×', met: ratio <= 1.6 }];
}

export function start(): Row[] {
  const { ratio, subjectMs, floorMs } = race([...MAXN, '--help'], [process.execPath, '-e', '0'], 31);
  const measured = `${ratio.toFixed(2)}× (${subjectMs.toFixed(0)} ms, ${floorMs.toFixed(0)} ms)`;
  return [{ what: 'maxn --help, against node -e 0', measured, target: '≤ 2×', met: ratio <= 2 }];
}

export function warm(): Row[] {
  const solution = join(PACKAGE_ROOT, 'solutions/14500-tetromino/accepted/bfs.cpp');
  // With one job the runs don't overlap, so none of the judge's time can hide behind them.
  const command = [...MAXN, 'grade', '14500', solution, '--jobs', '1', '--json'];
  timed(command);
  const rounds = Array.from({ length: 7 }, () => {
    const { ms, stdout } = timed(command);
    const { results }: GradeRecord = JSON.parse(stdout);
    return { ms, ownMs: results[0]!.tests.reduce((total, { wallMs }) => total + wallMs, 0) };
  });
  const extraMs = median(rounds.map(({ ms, ownMs }) => ms - ownMs));
  const measured = `+${extraMs.toFixed(0)} ms (its own: ${median(rounds.map(({ ownMs }) => ownMs)).toFixed(0)} ms)`;
  return [
    {
      what: "grading a built solution to 14500, beyond the solution's time",
      measured,
      target: '≤ 500 ms',
      met: extraMs <= 500,
    },
  ];
}

export function memory(): Row[] {
  const growth = (what: string, small: string, large: string, solution: string): Row => {
    const [before, after] = [small, large].map((problem) => judgeMemory(['grade', problem, solution]).peakMB) as [
      number,
      number,
    ];
    const measured = `${(after / before).toFixed(2)}× (${after.toFixed(0)} MB, ${before.toFixed(0)} MB)`;
    return { what, measured, target: '≤ 1.25×', met: after <= 1.25 * before };
  };
  const lines = (count: number): string =>
    plainProblem(`lines-${count}`, 1, () => [`${count}\n`, '123456789\n'.repeat(count)]);
  return [
    growth(
      "the judge's memory, 10,000 tests against 1,000",
      sums(1000),
      sums(10_000),
      compiled('benchmarks/programs/add.cpp'),
    ),
    growth(
      "the judge's memory, 60 MB of output against 1 MB",
      lines(100_000),
      lines(6_000_000),
      compiled('benchmarks/programs/print-lines.c'),
    ),
  ];
}

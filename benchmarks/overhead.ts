// What the judge itself costs, in time and in memory.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { GradeRecord } from '../judge/index.ts';
import { median } from '../judge/model/statistics.ts';
import { compiled, judgeMemory, MAXN, plainProblem, type Row, race, timed, WORK } from './harness.ts';

const TINY_TESTS = 2000;
const BASELINE = '87eef5b';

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

/** The command of an earlier release, built from the project's own history. */
function releasedCommand(commit: string): string[] {
  const folder = join(WORK, commit);
  mkdirSync(folder);
  timed(['git', '-C', PACKAGE_ROOT, 'archive', '--output', `${folder}.tar`, commit]);
  timed(['tar', '-xf', `${folder}.tar`, '-C', folder]);
  timed(['npm', 'ci', '--prefix', folder]);
  return [process.execPath, join(folder, 'bin/maxn.cjs')];
}

export function warm(): Row[] {
  const solution = join(PACKAGE_ROOT, 'solutions/14500-tetromino/accepted/bfs.cpp');
  const extraMsOf = (maxn: string[]): number => {
    // With one job the runs don't overlap, so none of the judge's time can hide behind them.
    const { ms, stdout } = timed([...maxn, 'grade', '14500', solution, '--jobs', '1', '--json']);
    const { results }: GradeRecord = JSON.parse(stdout);
    return ms - results[0]!.tests.reduce((total, { wallMs }) => total + wallMs, 0);
  };
  const commands = [MAXN, releasedCommand(BASELINE)];
  commands.forEach(extraMsOf);
  const rounds = Array.from({ length: 15 }, () => commands.map(extraMsOf) as [number, number]);
  const [nowMs, beforeMs] = [0, 1].map((side) => median(rounds.map((round) => round[side]!)).toFixed(0));
  const ratio = median(rounds.map(([now, before]) => now / before));
  return [
    {
      what: `grading 14500 beyond the solution's time, against ${BASELINE}`,
      measured: `${ratio.toFixed(2)}× (${nowMs} ms, ${beforeMs} ms)`,
      target: '≤ 0.6×',
      met: ratio <= 0.6,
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

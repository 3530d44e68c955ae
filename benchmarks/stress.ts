// How much memory stress testing takes, and how soon it hands back a small counterexample.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grid, Random } from '../generators/index.ts';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { StressRecord } from '../judge/index.ts';
import { median } from '../judge/model/statistics.ts';
import { judgeMemory, MAXN, type Row, timed, WORK } from './harness.ts';

export const solution = (path: string): string => join(PACKAGE_ROOT, 'solutions', path);
export const stressing = (path: string, runs: number): string[] => [
  'stress',
  '14500',
  path,
  '--runs',
  `${runs}`,
  '--seed',
  '1',
];

/** Early against late in one run. The peak is a max-N input's, and comes and goes with it. */
export function stressMemory(): Row[] {
  const { samplesMB, peakMB } = judgeMemory(stressing(solution('14500-tetromino/accepted/shape-table.c'), 100_000));
  const fifth = (at: number): number =>
    median(samplesMB.slice((at * samplesMB.length) / 5, ((at + 1) * samplesMB.length) / 5));
  const [early, late] = [fifth(1), fifth(4)];
  const measured = `${(late / early).toFixed(2)}× (${late.toFixed(0)} MB, ${early.toFixed(0)} MB; peak ${peakMB.toFixed(0)} MB)`;
  return [
    {
      what: 'memory over 100,000 stress runs, last fifth against second',
      measured,
      target: '≤ 1.25×',
      met: late <= 1.25 * early,
    },
  ];
}

/** A random 500×500 board whose one best piece is the shape that missing-shape.cpp lacks. */
function largeCounterexample(seed: number): string {
  const random = new Random(seed);
  const board = grid(500, 500, () => random.int(1, 990));
  const [top, left] = [random.int(0, 498), random.int(0, 497)];
  for (const [row, column] of [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 2],
  ] as const)
    board[top + row]![left + column] = random.int(998, 1000);
  const path = join(WORK, `large-${seed}.in`);
  writeFileSync(path, `500 500\n${board.map((row) => row.join(' ')).join('\n')}\n`);
  return path;
}

function shrinkRow(
  what: string,
  words: (seed: number) => string[],
  isSmall: (input: string) => boolean,
  targetMs: number,
): Row {
  const attempt = (seed: number): { ms: number; stdout: string } =>
    timed([...MAXN, ...words(seed), '--seed', `${seed}`, '--json'], 1);
  attempt(0);
  const rounds = Array.from({ length: 20 }, (_, at) => attempt(at + 1));
  const small = rounds.filter(({ stdout }) =>
    isSmall((JSON.parse(stdout) as StressRecord).counterexample!.input),
  ).length;
  const times = rounds.map(({ ms }) => ms);
  const measured = `${small} of ${rounds.length} seeds; median ${median(times).toFixed(0)} ms, most ${Math.max(...times).toFixed(0)} ms`;
  return {
    what,
    measured,
    target: `all, in ≤ ${targetMs / 1000} s`,
    met: small === rounds.length && Math.max(...times) <= targetMs,
  };
}

export function shrinking(): Row[] {
  const missingShape = solution('14500-tetromino/wrong-answer/missing-shape.cpp');
  const mergesTwice = solution('12100-2048-easy/wrong-answer/merges-twice.cpp');
  const isFourTwos = (input: string): boolean => /^4 4\n[12 \n]+$/.test(input) && input.split('2').length <= 5;
  return [
    shrinkRow('a missing shape, down to 4×4 with four 2s', () => ['stress', '14500', missingShape], isFourTwos, 3000),
    shrinkRow(
      'the same from 500×500',
      (seed) => ['shrink', '14500', missingShape, largeCounterexample(seed)],
      isFourTwos,
      10_000,
    ),
    shrinkRow(
      'merging twice, down to 3×3',
      () => ['stress', '12100', mergesTwice],
      (input) => Number.parseInt(input, 10) <= 3,
      3000,
    ),
  ];
}

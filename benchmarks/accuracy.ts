// Whether the reported figures are the kernel's: as the program itself reads them in the same run,
// and as wait4 gives them for the same work with no judge around it.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { RunRecord } from '../judge/index.ts';
import { median } from '../judge/model/statistics.ts';
import { compiled, MAXN, type Row, timed, WORK } from './harness.ts';

const WORKLOADS = [
  { name: 'an empty program', megabytes: 0, millions: 0 },
  { name: 'a loop', megabytes: 1, millions: 300 },
  { name: 'a loop with 200 MB', megabytes: 200, millions: 300 },
];
const ROUNDS = 9;

type Figures = [cpuMs: number, memoryKiB: number];

function compare(what: string, pairs: [Figures, Figures][]): Row {
  const gap = (at: 0 | 1): number => median(pairs.map(([reported, kernel]) => reported[at] - kernel[at]));
  const [cpuMs, memoryKiB] = ([0, 1] as const).map((at) => median(pairs.map(([, kernel]) => kernel[at]))) as Figures;
  const signed = (value: number, digits: number): string => `${value < 0 ? '' : '+'}${value.toFixed(digits)}`;
  return {
    what,
    measured: `${signed(gap(0), 1)} of ${cpuMs.toFixed(1)} ms, ${signed(gap(1), 0)} of ${memoryKiB} KiB`,
    target: '5%, or 2 ms and 1 MB',
    met: Math.abs(gap(0)) <= Math.max(2, 0.05 * cpuMs) && Math.abs(gap(1)) <= Math.max(1024, 0.05 * memoryKiB),
  };
}

export function accuracy(): Row[] {
  const [work, input] = [join(WORK, 'work'), join(WORK, 'work.in')];
  // Linked dynamically, since a static binary is not let into /proc/self.
  execFileSync('gcc', ['-O2', '-w', '-o', work, join(PACKAGE_ROOT, 'benchmarks/programs/work.c')]);
  const loop = compiled('benchmarks/programs/launch-loop.c');
  const figuresIn = (text: string): Figures => text.split(' ').map(Number) as Figures;
  return WORKLOADS.flatMap(({ name, megabytes, millions }) => {
    writeFileSync(input, `${megabytes} ${millions}\n`);
    const rounds = Array.from({ length: ROUNDS }, () => {
      const { results }: RunRecord = JSON.parse(timed([...MAXN, 'run', work, '--input', input, '--json']).stdout);
      const [{ measurement, stdout }] = results;
      const reported: Figures = [measurement!.cpuMs!, measurement!.memoryKiB!];
      return { reported, inside: figuresIn(stdout), bare: figuresIn(timed([loop, '1', input, work]).stdout) };
    });
    return [
      compare(
        `${name}, against its own reading`,
        rounds.map(({ reported, inside }) => [reported, inside]),
      ),
      compare(
        `${name}, against a bare run`,
        rounds.map(({ reported, bare }) => [reported, bare]),
      ),
    ];
  });
}

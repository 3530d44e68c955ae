// Whether `maxn bench` finds the growth that a program is known to have, and how slow an input its hunt finds.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grid, Random } from '../generators/index.ts';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { BenchRecord, BenchResult } from '../judge/model/bench-record.ts';
import { median } from '../judge/model/statistics.ts';
import { compiled, MAXN, type Row, timed, WORK } from './harness.ts';

const ECHO_SPEC = `maxn: 1
input: [line: [N: 1..500], array: { name: a, length: N, each: 0..1 }]
reference: reference.ts
tests: [{ group: max, generator: random, with: { N: 500 } }]
`;

const SCRIPTS: Record<string, (exponent: number) => string> = {
  py: (exponent) => `n = int(input())\nfor _ in range(int(1e7 * (n / 500) ** ${exponent})): pass\nprint(n)\n`,
  js: (exponent) =>
    `const n = Number.parseInt(require('fs').readFileSync(0, 'utf8')), steps = 4e8 * (n / 500) ** ${exponent};
    let mixed = 1;
    for (let step = 0; step < steps; step++) mixed = Math.imul(mixed, 31) ^ step;
    console.log(mixed === 0.5 ? 0 : n);`,
  c: (exponent) =>
    `#define EXPONENT ${exponent}\n${readFileSync(join(PACKAGE_ROOT, 'benchmarks/programs/known-growth.c'))}`,
};

function benched(words: string[], statuses = [0]): BenchResult {
  const record: BenchRecord = JSON.parse(timed([...MAXN, 'bench', ...words, '--json'], ...statuses).stdout);
  return record.results[0]!;
}

/** A solution that times out makes every run as long as it can be. */
export function budget(): Row[] {
  const solutions = ['time-limit/copies-board.cpp', 'accepted/shape-table.py', 'accepted/bfs.cpp'];
  const paths = solutions.map((name) => join(PACKAGE_ROOT, 'solutions/14500-tetromino', name));
  const benching = (time: string): number => timed([...MAXN, 'bench', '14500', ...paths, '--for', time], 1).ms;
  benching('1s');
  const ratio = benching('10s') / 10_000;
  const what = 'bench --for 10s with a solution that times out, against 10 s';
  return [{ what, measured: `${ratio.toFixed(2)}×`, target: '≤ 1.1×', met: ratio <= 1.1 }];
}

export function growth(): Row[] {
  const problem = join(WORK, 'echo');
  mkdirSync(problem);
  writeFileSync(join(problem, 'problem.yaml'), ECHO_SPEC);
  writeFileSync(join(problem, 'reference.ts'), 'export const solve = (input: string) => Number.parseInt(input, 10);');
  return Object.entries(SCRIPTS).map(([extension, script]) => {
    const found = [1, 2, 3].map((exponent) => {
      const path = join(WORK, `growth-${exponent}.${extension}`);
      writeFileSync(path, script(exponent));
      return benched([problem, path, '--for', '10s']).growth?.exponent;
    });
    const met = found.every((exponent, at) => exponent !== undefined && Math.abs(exponent - (at + 1)) <= 0.3);
    return {
      what: `growth of .${extension} programs whose exponents are 1, 2 and 3`,
      measured: found.join(', '),
      target: 'within 0.3',
      met,
    };
  });
}

export function hunt(): Row[] {
  const source = 'solutions/12094-2048-hard/accepted/pruned-search.cpp';
  const [binary, loop] = [compiled(source), compiled('benchmarks/programs/launch-loop.c')];
  // The hunt may well push it past the limit, which is exit status 1.
  const { tries, path } = benched(['12094', join(PACKAGE_ROOT, source), '--for', '3s', '--hunt', '30s'], [0, 1]).hunt!;
  const cpuMs = (input: string): number => Number.parseFloat(timed([loop, '1', input, binary]).stdout);

  const random = new Random('boards');
  const tiles = [0, ...Array.from({ length: 10 }, (_, power) => 2 << power)];
  const boards = Array.from({ length: tries }, (_, at) => {
    const input = join(WORK, `board-${at}.in`);
    writeFileSync(
      input,
      `20\n${grid(20, 20, () => random.pick(tiles))
        .map((row) => row.join(' '))
        .join('\n')}\n`,
    );
    return { input, ms: cpuMs(input) };
  });
  const slowest = boards.reduce((a, b) => (b.ms > a.ms ? b : a));
  const pairs = Array.from({ length: 7 }, () => [cpuMs(path), cpuMs(slowest.input)]);
  const [huntedMs, randomMs] = [0, 1].map((at) => median(pairs.map((pair) => pair[at]!))) as [number, number];
  const measured = `${(huntedMs / randomMs).toFixed(2)}× (${huntedMs.toFixed(0)} ms, ${randomMs.toFixed(0)} ms; ${tries} inputs)`;
  return [
    {
      what: 'a 30 s hunt on 12094, against as many random max-N inputs',
      measured,
      target: '≥ 2×',
      met: huntedMs >= 2 * randomMs,
    },
  ];
}

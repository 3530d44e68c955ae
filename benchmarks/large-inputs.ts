// Inputs of about 100 MB: making one, shrinking one, and grading on one that was saved on Windows.
import { execFileSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import type { StressRecord } from '../judge/index.ts';
import { MB } from '../judge/model/units.ts';
import { compiled, env, MAXN, plainProblem, type Row, race, timed, WORK } from './harness.ts';

const VALUES = 10_000_000;
const SUM = 'benchmarks/programs/long-sum.c';

const SPEC = `maxn: 1
limits: { time: 5s }
input:
  - line: [N: 1..${VALUES}]
  - array: { name: a, length: N, each: 1..1000000000 }
reference: ${JSON.stringify(join(PACKAGE_ROOT, SUM))}
`;

/** Saves a max-N input, and returns the judge's peak memory in bytes. */
function generate(problem: string, path: string): number {
  const [probe, file] = [join(WORK, 'peak-probe.cjs'), openSync(path, 'w')];
  const peak = join(WORK, 'peak');
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peak)}, '' + process.resourceUsage().maxRSS));`,
  );
  execFileSync(MAXN[0]!, ['--require', probe, MAXN[1]!, 'gen', problem, '--max'], {
    env,
    stdio: ['ignore', file, 'inherit'],
  });
  closeSync(file);
  return 1024 * Number(readFileSync(peak, 'utf8'));
}

function generating(problem: string, input: string): Row {
  const [peak, { size }] = [generate(problem, input), statSync(input)];
  const measured = `${(peak / size).toFixed(2)}× (${(peak / MB).toFixed(0)} MB, ${(size / MB).toFixed(0)} MB)`;
  return {
    what: 'memory to generate 10^7 values, against their text',
    measured,
    target: '≤ 3×',
    met: peak <= 3 * size,
  };
}

function shrinking(problem: string, input: string): Row {
  const narrow = join(WORK, 'narrow-sum.c');
  writeFileSync(narrow, `#define TOTAL int\n${readFileSync(join(PACKAGE_ROOT, SUM), 'utf8')}`);
  const { ms, stdout } = timed([...MAXN, 'shrink', problem, narrow, input, '--json'], 1);
  const count = (JSON.parse(stdout) as StressRecord).counterexample!.sizes!.N!;
  const measured = `${count} values (the command took ${(ms / 1000).toFixed(1)} s)`;
  return {
    what: 'an overflow, shrunk from 10^7 values in the default time',
    measured,
    target: '≤ 5 values',
    met: count <= 5,
  };
}

function windowsLines(): Row {
  const grading = (name: string, end: string): string[] => {
    const test = (): [string, string] => [
      `${VALUES}${end}${`12345678${end}`.repeat(VALUES)}`,
      `${12345678 * VALUES}${end}`,
    ];
    return [...MAXN, 'grade', plainProblem(name, 1, test), compiled(SUM)];
  };
  const { ratio, subjectMs, floorMs } = race(grading('crlf', '\r\n'), grading('lf', '\n'), 5);
  const measured = `${ratio.toFixed(2)}× (${subjectMs.toFixed(0)} ms, ${floorMs.toFixed(0)} ms)`;
  return { what: 'a 100 MB test with CRLF on later runs, against LF', measured, target: '≤ 1.5×', met: ratio <= 1.5 };
}

export function largeInputs(): Row[] {
  const [problem, input] = [join(WORK, 'long-sum-problem'), join(WORK, 'long-sum.in')];
  mkdirSync(problem);
  writeFileSync(join(problem, 'problem.yaml'), SPEC);
  return [generating(problem, input), shrinking(problem, input), windowsLines()];
}

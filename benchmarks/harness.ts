// What the benchmarks share. Every target is a ratio between things measured in the same run.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { PACKAGE_ROOT } from '../judge/files/places.ts';
import { median } from '../judge/model/statistics.ts';

export interface Row {
  what: string;
  /** The figure, and what it was made from. */
  measured: string;
  target: string;
  met: boolean;
}

export const WORK = mkdtempSync(join(tmpdir(), 'maxn-bench-'));
process.on('exit', () => rmSync(WORK, { recursive: true, force: true }));

export const MAXN = [process.execPath, join(PACKAGE_ROOT, 'bin/maxn.cjs')];

// Extra certificates slow every start of Node, which would flatter the ratios against a bare start.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
export const env = { ...inherited, MAXN_CACHE: join(WORK, 'cache'), MAXN_RESULTS: join(WORK, 'results') };

/** Runs a command to its end, and fails unless it ends with one of the statuses, by default 0. */
export function timed([command, ...words]: string[], ...statuses: number[]): { ms: number; stdout: string } {
  const started = performance.now();
  const result = spawnSync(command!, words, {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ms = performance.now() - started;
  if (!(statuses.length > 0 ? statuses : [0]).includes(result.status!))
    throw new Error(`${command} ${words.join(' ')} ended with ${result.status}:\n${result.stderr}`);
  return { ms, stdout: result.stdout };
}

/** Times two commands by turns after a warm-up, so that a drift of the machine meets both. */
export function race(
  subject: string[],
  floor: string[],
  rounds: number,
): { ratio: number; subjectMs: number; floorMs: number } {
  timed(subject);
  const pairs = Array.from({ length: rounds }, () => [timed(subject).ms, timed(floor).ms] as const);
  return {
    ratio: median(pairs.map(([subjectMs, floorMs]) => subjectMs / floorMs)),
    subjectMs: median(pairs.map(([subjectMs]) => subjectMs)),
    floorMs: median(pairs.map(([, floorMs]) => floorMs)),
  };
}

/** The row for a rate that has to be at least `target` times another. */
function rateRow(what: string, gain: number, rates: [number, number], target: number): Row {
  const measured = `${gain.toFixed(2)}× (${rates.map((rate) => `${rate.toFixed(0)}/s`).join(', ')})`;
  return { what, measured, target: `≥ ${target}×`, met: gain >= target };
}

/** Measures two rates by turns after a warm-up. */
export function raceRates(
  what: string,
  subject: () => number,
  floor: () => number,
  rounds: number,
  target: number,
): Row {
  subject();
  const pairs = Array.from({ length: rounds }, () => [subject(), floor()] as const);
  const rates = [0, 1].map((side) => median(pairs.map((pair) => pair[side]!))) as [number, number];
  return rateRow(what, median(pairs.map(([ours, theirs]) => ours / theirs)), rates, target);
}

/** How many a second a command gets through, where it does `count` of something. */
export function rateOf(count: number, command: string[]): number {
  return (count * 1000) / timed(command).ms;
}

/** For a part that needs a tool which is not on PATH. */
export function skipped(what: string, tool: string): Row[] {
  console.log(`skipped ${what}: ${tool} is not on PATH`);
  return [];
}

/** A static binary from a C or C++ file of the project. */
export function compiled(path: string): string {
  const binary = join(WORK, basename(path, extname(path)));
  execFileSync(path.endsWith('.c') ? 'gcc' : 'g++', ['-O2', '-static', '-w', '-o', binary, join(PACKAGE_ROOT, path)]);
  return binary;
}

/** A plain problem whose inputs and answers `test` makes. */
export function plainProblem(name: string, count: number, test: (index: number) => [string, string]): string {
  const folder = join(WORK, name);
  mkdirSync(folder);
  for (let index = 1; index <= count; index++) {
    const [input, answer] = test(index);
    writeFileSync(join(folder, `${index}.in`), input);
    writeFileSync(join(folder, `${index}.out`), answer);
  }
  return folder;
}

const MEMORY_PROBE = `const samplesMB = [];
setInterval(() => samplesMB.push(process.memoryUsage.rss() / 2 ** 20), 250).unref();
process.on('exit', () => console.log(JSON.stringify({ samplesMB, peakMB: process.resourceUsage().maxRSS / 1024 })));`;

/** The judge's own resident memory over a command, without that of the programs that it runs. */
export function judgeMemory(words: string[]): { samplesMB: number[]; peakMB: number } {
  const probe = join(WORK, 'memory-probe.cjs');
  writeFileSync(probe, MEMORY_PROBE);
  const { stdout } = timed([MAXN[0]!, '--require', probe, MAXN[1]!, ...words]);
  return JSON.parse(stdout.trim().split('\n').at(-1)!);
}

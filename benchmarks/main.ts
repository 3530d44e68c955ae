// Runs the benchmarks that are named as arguments, or all that need no archive. It exits 1 if a target is missed.
import { cpus, release } from 'node:os';
import { accuracy } from './accuracy.ts';
import { deriving } from './deriving/deriving.ts';
import type { Row } from './harness.ts';
import { largeInputs } from './large-inputs.ts';
import { launch, memory, start, warm } from './overhead.ts';
import { peer } from './peer.ts';
import { scanning } from './scan.ts';
import { serving, workers } from './service.ts';
import { shrinking, stressMemory } from './stress.ts';
import { stressRate, stressRoles } from './stress-rate.ts';
import { talk } from './talk.ts';
import { budget, growth, hunt } from './worst-case.ts';

const BENCHMARKS: Record<string, () => Row[] | Promise<Row[]>> = {
  launch,
  talk,
  start,
  warm,
  memory,
  accuracy,
  stressRate,
  stressRoles,
  stressMemory,
  shrinking,
  largeInputs,
  budget,
  growth,
  hunt,
  scanning,
  serving,
  workers,
  peer,
};

const [first, ...others] = process.argv.slice(2);
// It takes the path of an archive, and options of its own.
const TAKING_ARGUMENTS = { deriving: () => deriving(others) };
const named = first === 'deriving' ? [first] : process.argv.slice(2);
const wanted = named.length > 0 ? named : Object.keys(BENCHMARKS);
const all: typeof BENCHMARKS = { ...BENCHMARKS, ...TAKING_ARGUMENTS };
const unknown = wanted.find((name) => !Object.hasOwn(all, name));
if (unknown) {
  console.error(`unknown benchmark "${unknown}"; expected one of ${Object.keys(all).join(', ')}`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform} ${release()}, Node ${process.version}\n`);
for (const name of wanted) {
  for (const { what, measured, target, met } of await all[name]!()) {
    console.log(`${met ? 'met   ' : 'MISSED'}  ${what.padEnd(62)}  ${measured.padEnd(44)}  ${target}`);
    if (!met) process.exitCode = 1;
  }
}

import type { Counterexample, StressRecord } from '../model/records.ts';
import { countOf, formatBytes, formatMs } from '../model/units.ts';
import { describeSizes, evidenceLines } from './evidence.ts';
import { caveatLines, compilerLines, footer } from './grade.ts';
import { labelled } from './layout.ts';
import { badge, type Style, safeLine } from './style.ts';

const SHRINKING_NOTES: Record<Counterexample['shrinking']['ended'], string> = {
  complete: '',
  unguarded: '; with a validator, lines and tokens would be cut too',
  'out of time': '; time ran out, and --shrink-for gives it more',
  interrupted: '; interrupted, so this is the best so far',
};

export function describeShrinking({ original, sizes, input, truncated, shrinking }: Counterexample): string {
  const from = original.sizes ? describeSizes(original.sizes) : formatBytes(original.bytes);
  const to = sizes ? describeSizes(sizes) : truncated ? 'this' : formatBytes(Buffer.byteLength(input));
  const change = from === to ? `at ${to}` : `from ${from} to ${to}`;
  return `${change} in ${countOf(shrinking.tries, 'run')}${SHRINKING_NOTES[shrinking.ended]}`;
}

export function searchHeading(record: StressRecord): string {
  const { kind, verdict, runs, searchMs, largest, interrupted, counterexample } = record;
  if (verdict === 'CE') return 'compile error';
  if (counterexample) return `${kind === 'stress' ? `input ${runs}: ` : ''}${counterexample.reason}`;
  if (kind === 'shrink' && runs > 0) return 'passes on this input, so there is nothing to shrink';
  const reach = largest && describeSizes(largest) ? `, up to ${describeSizes(largest)}` : '';
  return `${interrupted ? 'interrupted after' : 'passed'} ${countOf(runs, 'input')}${reach}, in ${formatMs(searchMs)}`;
}

export function stressReport(style: Style, record: StressRecord, saved: string | undefined): string {
  const { verdict, solution, counterexample: found, runs, searchMs } = record;
  // Passing some drawn inputs is less than "accepted" claims.
  const passed = record.interrupted ? style.yellow.bold('…  ') : style.green.bold('OK ');
  const mark = verdict === 'AC' ? passed : badge(style, verdict);
  const details = found
    ? [
        ...evidenceLines(style, 'input', found),
        ...labelled(
          style,
          'derived',
          found.derived ? ["maxn made this input from the validator, and not with the problem's generators"] : [],
        ),
        ...labelled(style, 'shrunk', [describeShrinking(found)]),
        ...labelled(style, 'kept', found.kept ? [safeLine(found.kept)] : []),
        ...labelled(style, 'replay', [safeLine(found.replay)]),
        '',
      ]
    : compilerLines(record);
  const showsRate = record.kind === 'stress' && searchMs >= 500;
  const rate = showsRate
    ? [`${countOf(Math.round((runs * 1000) / searchMs), 'run')} a second${record.warm ? ', warm' : ''}`]
    : [];
  return [
    `${mark}  ${safeLine(solution)}  ${safeLine(searchHeading(record))}`,
    ...details,
    ...caveatLines(style, [record]),
    footer(style, [`seed ${record.seed}`, ...rate], record.sandbox, record.timeScale, saved),
  ].join('\n');
}

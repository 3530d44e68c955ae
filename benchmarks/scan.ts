// Whether a scan's time and memory grow faster than its work.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ScanRecord } from '../judge/index.ts';
import { judgeMemory, MAXN, plainProblem, type Row, timed, WORK } from './harness.ts';

const SOLUTIONS_PER_PROBLEM = 2;
const TESTS_PER_PROBLEM = 5;

/** A shell script needs no compiler and starts at once, so the judge's own costs can't hide behind the solutions'. */
const CONFIG = 'maxn: 1\nlanguages:\n  shell: { extensions: [.sh], run: [sh, "{source}"] }\n';

/** The long comment would show in the memory figure if sources were held. */
const source = (name: string): string => `# ${name} ${'x'.repeat(50_000)}\nread a b\necho $((a + b))\n`;

/** The words that scan a new repository of this many solutions, each of them different. */
function repository(count: number): string[] {
  const [folder, problems] = [join(WORK, `repository-${count}`), `problems-${count}`];
  mkdirSync(join(WORK, problems));
  for (let id = 20_001; id <= 20_000 + count / SOLUTIONS_PER_PROBLEM; id++) {
    plainProblem(`${problems}/${id}`, TESTS_PER_PROBLEM, (index) => [`${id} ${index}\n`, `${id + index}\n`]);
    mkdirSync(join(folder, `${id}`), { recursive: true });
    for (let take = 1; take <= SOLUTIONS_PER_PROBLEM; take++)
      writeFileSync(join(folder, `${id}/${id}_${take}.sh`), source(`${id} ${take}`));
  }
  const config = join(WORK, 'shell.yaml');
  writeFileSync(config, CONFIG);
  return ['scan', folder, '--config', config, '--problems', join(WORK, problems)];
}

function measure(count: number): { firstMs: number; peakMB: number; againMs: number } {
  const words = repository(count);
  const started = performance.now();
  const { peakMB } = judgeMemory(words);
  const firstMs = performance.now() - started;
  const { ms: againMs, stdout } = timed([...MAXN, ...words, '--json']);
  const { results }: ScanRecord = JSON.parse(stdout);
  const kept = results.filter(({ verdict, remembered }) => verdict === 'AC' && remembered).length;
  if (kept !== count) throw new Error(`${kept} of ${count} solutions were accepted and remembered`);
  return { firstMs, peakMB, againMs };
}

export function scanning(): Row[] {
  // This one pays for building the supervisor.
  measure(SOLUTIONS_PER_PROBLEM);
  const [small, large] = [measure(100), measure(1000)];
  const row = (what: string, before: number, after: number, unit: string, most: number): Row => ({
    what,
    measured: `${(after / before).toFixed(2)}× (${after.toFixed(0)} ${unit}, ${before.toFixed(0)} ${unit})`,
    target: `≤ ${most}×`,
    met: after <= most * before,
  });
  return [
    // A tenth more than the work is left for noise.
    row('a first scan, 1,000 solutions against 100', small.firstMs, large.firstMs, 'ms', 11),
    row('a scan with nothing changed, 1,000 solutions against 100', small.againMs, large.againMs, 'ms', 10),
    row('a scan with nothing changed, against a first one', large.firstMs, large.againMs, 'ms', 0.15),
    row("the judge's memory in a scan, 1,000 solutions against 100", small.peakMB, large.peakMB, 'MB', 1.5),
  ];
}

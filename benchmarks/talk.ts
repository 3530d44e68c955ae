// What the judge adds to a long conversation.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compiled, MAXN, plainProblem, type Row, race, timed, WORK } from './harness.ts';

const EXCHANGES = 100_000;

export function talk(): Row[] {
  const program = compiled('benchmarks/programs/echo-talk.c');
  const problem = plainProblem('talk', 1, () => [`${EXCHANGES}\n`, '']);
  const spec = {
    maxn: 1,
    limits: { time: '10s' },
    interactor: { file: program, protocol: 'kattis' },
    tests: [{ group: 'long', files: '1.in' }],
  };
  writeFileSync(join(problem, 'problem.yaml'), JSON.stringify(spec));
  const pipe = join(WORK, 'talk-pipe');
  timed(['mkfifo', pipe]);
  const bare = ['sh', '-c', '"$0" "$1" <"$2" | "$0" >"$2"', program, join(problem, '1.in'), pipe];
  const { ratio, subjectMs, floorMs } = race([...MAXN, 'grade', problem, program, '--require-sandbox'], bare, 5);
  const measured = `${ratio.toFixed(2)}× (${subjectMs.toFixed(0)} ms, ${floorMs.toFixed(0)} ms)`;
  return [
    { what: '100,000 exchanges, against two programs in a shell pipe', measured, target: '≤ 2×', met: ratio <= 2 },
  ];
}

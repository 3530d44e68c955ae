import type { HistoryEntry } from '../operations/history.ts';
import { describeTime, percent } from './figures.ts';
import { padEnd, widest } from './layout.ts';
import { describePoints } from './score.ts';
import { badge, type Style, safeLine } from './style.ts';

function describeWorst({ worst }: HistoryEntry): string {
  if (!worst) return '';
  const { cpuMs, limitMs, stopped } = worst;
  return describeTime(cpuMs, stopped).padStart(8) + percent(cpuMs / limitMs, stopped).padStart(6);
}

/** There is no heading, so that the lines can be counted and cut. An id says when, and of what kind. */
export function historyLines(style: Style, entries: HistoryEntry[]): string {
  const column = (textOf: (entry: HistoryEntry) => string): string[] => {
    const texts = entries.map((entry) => safeLine(textOf(entry)));
    const width = widest(texts);
    return texts.map((text) => padEnd(text, width));
  };
  const [ids, problems, times] = [
    column(({ id }) => id),
    column(({ problem }) => problem ?? '-'),
    column(describeWorst),
  ];
  const lines = entries.map(({ kind, verdict, solution, partial, score }, at) => {
    // Only grading and benchmarking hold a solution to all of a problem's tests.
    const mark =
      verdict === 'AC' && !['grade', 'scan', 'bench', 'verify'].includes(kind)
        ? style.green.bold('OK ')
        : badge(style, verdict);
    const points = score ? [`${describePoints(score)} points`] : [];
    const note = partial ? [style.dim('(interrupted scan)')] : [];
    return [style.dim(ids[at]), mark, problems[at], times[at], safeLine(solution), ...points, ...note].join('  ');
  });
  return lines.join('\n');
}

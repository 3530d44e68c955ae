import { statusOf } from '../../files/read.ts';
import { MaxnError } from '../../model/errors.ts';
import type { JobEvent } from '../../model/events.ts';
import type { GradeRecord } from '../../model/records.ts';
import { type GradeOptions, grade, isFolder } from '../../operations/grade.ts';
import { classReport } from '../../report/batch.ts';
import { gradeFooter, resultReport, samplesLine } from '../../report/grade.ts';
import { widest } from '../../report/layout.ts';
import { safeLine } from '../../report/style.ts';
import { complainOfJudgeErrors, exitStatusOf, type Invocation } from '../invocation.ts';
import { withLoggedProgress } from '../logged-progress.ts';
import { keepHeapSmall } from '../small-heap.ts';
import { shortPath } from '../terminal.ts';

const isFile = (path: string): boolean => statusOf(path)?.isFile() === true && !path.endsWith('.zip');

export default async function ({
  args,
  options,
  terminal,
}: Invocation<GradeOptions & { watch?: boolean; server?: string; token?: string }>): Promise<number> {
  const tendHeap = keepHeapSmall();
  const [problem = '', ...solutions] = args;
  const { style } = terminal;
  const nameWidth = widest((isFile(problem) ? args : solutions).map(safeLine));
  const onEvent = (event: JobEvent): void => {
    tendHeap(event);
    if (event.type === 'result') terminal.print(resultReport(style, event.result, nameWidth));
    else if (event.type === 'samples' && !options.json) terminal.print(samplesLine(style, event));
    else terminal.onEvent(event);
  };
  const conclude = (record: GradeRecord, report = gradeFooter): number => {
    complainOfJudgeErrors(terminal, record.results);
    terminal.print(report(style, record, terminal.saved));
    if (options.json) terminal.printJson(record);
    return exitStatusOf(record.results);
  };
  if (options.server !== undefined) {
    if (solutions.length === 0)
      throw new MaxnError("--server needs the id of one of the server's problems, and a solution");
    const { submit } = await import('../submit.ts');
    return conclude(await submit(problem, solutions, { ...options, server: options.server, onEvent }));
  }
  if (options.token !== undefined) throw new MaxnError('--token goes with --server');
  if (solutions.some(isFolder) && !options.watch) {
    const record = await grade(problem, solutions, { ...options, onEvent: withLoggedProgress(terminal) });
    return conclude(record, classReport);
  }
  // Shrinking is for a reader, and a script would only wait for it.
  const grading = { ...options, onEvent, shrink: options.shrink && !options.json };
  if (!options.watch) return conclude(await grade(problem, solutions, grading));

  const { watchAndGrade } = await import('../../operations/watch.ts');
  return watchAndGrade(problem, solutions, grading, {
    started: (changed) => changed && terminal.print(style.bold(`\n${safeLine(shortPath(changed))} changed`)),
    finished(ending) {
      if (ending instanceof MaxnError) terminal.complain(ending.message);
      else conclude(ending);
      terminal.print(style.dim('Watching for changes. Ctrl-C ends it.'));
    },
  });
}

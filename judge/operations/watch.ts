import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { watch as watchFiles } from 'chokidar';
import { statusOf } from '../files/read.ts';
import { MaxnError } from '../model/errors.ts';
import type { GradeRecord } from '../model/records.ts';
import { resultsFolderFor } from '../records/results.ts';
import { type GradeOptions, gradeWith, isFolder } from './grade.ts';
import { TestWatcher } from './watch-tests.ts';

export interface Watcher {
  /** A round begins: the first, or one for a file that was saved. */
  started(changed: string | undefined): void;
  finished(ending: GradeRecord | MaxnError): void;
}

/** Editors save in several steps, and grading the first of them would be wasted. */
const SETTLE_MS = 80;

/**
 * Grades now, and again whenever a solution, a file that it includes or a test is saved, with the test that
 * failed last going first. A save during a round abandons that round. It ends only by `options.signal`.
 */
export async function watchAndGrade(
  problem: string,
  solutions: string[],
  options: GradeOptions,
  watcher: Watcher,
): Promise<never> {
  const folder = solutions.find(isFolder);
  if (folder !== undefined) throw new MaxnError(`--watch takes files, and ${folder} is a folder`);
  const sources = [...(statusOf(problem)?.isFile() ? [problem] : []), ...solutions].map((path) => resolve(path));
  const files = watchFiles(sources, { ignoreInitial: true, atomic: true });
  const tests = new TestWatcher(resultsFolderFor(options.results));
  if (sources.length > 0) await new Promise<void>((ready) => files.once('ready', ready));
  const firstTests = new Map<string, string>();
  let round = new AbortController();
  let changed: string | undefined;
  const abandonRound = (): void => round.abort(options.signal?.reason);
  options.signal?.addEventListener('abort', abandonRound);
  const onChange = (path: string): void => {
    changed = path;
    abandonRound();
  };
  files.on('all', (_, path) => onChange(path));
  tests.on('change', onChange);
  tests.on('warning', (message) => options.onEvent?.({ type: 'warning', message }));

  try {
    for (let isFirst = true; ; isFirst = false) {
      options.signal?.throwIfAborted();
      round = new AbortController();
      const { signal } = round;
      watcher.started(changed);
      try {
        const record = await gradeWith(
          problem,
          solutions,
          { ...options, signal },
          { firstTests, onSources: (paths) => files.add(paths), onProblem: (opened) => tests.add(opened) },
        );
        for (const { solution, failure } of record.results) if (failure) firstTests.set(solution, failure.test);
        watcher.finished(record);
      } catch (error) {
        // A call that is wrong from the start won't be put right by saving.
        if (!signal.aborted && (isFirst || !(error instanceof MaxnError))) throw error;
        if (!signal.aborted) watcher.finished(error as MaxnError);
      }
      if (!signal.aborted) await once(signal, 'abort');
      await setTimeout(SETTLE_MS);
    }
  } finally {
    options.signal?.removeEventListener('abort', abandonRound);
    await Promise.all([files.close(), tests.close()]);
  }
}

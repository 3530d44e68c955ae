// One job, kept open for many tasks, so that they share its supervisors, its job slots and its problems' tests.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removeTree } from '../../files/scratch.ts';
import { type Exam, gradeSolution, prepare } from '../../jobs/grade-solution.ts';
import { type Job, withJob } from '../../jobs/job.ts';
import { type JobOptions, replayCommand } from '../../jobs/options.ts';
import { readSolution } from '../../languages/source.ts';
import type { GradeResult } from '../../model/records.ts';
import { problemRoots } from '../../problem/find.ts';
import type { Problem, TestSet } from '../../problem/problem.ts';
import { Fingerprints } from '../fingerprint.ts';
import type { Ending, Progress, Task } from '../task.ts';

interface Opened {
  problem: Problem;
  loading: Promise<TestSet>;
}

const SEARCH_MS = 15_000;

/** A job's scratch files and threads go only when it ends. */
const MOST = { tasks: 500, problems: 16 };

export class Shift {
  readonly #job: Job;
  readonly #end: () => void;
  readonly #fingerprints: Fingerprints;
  /** By id and fingerprint. */
  readonly #opened = new Map<string, Opened>();
  #tasks = 0;
  #hasFailed = false;

  /** Rejects below the full sandbox. */
  static open(options: JobOptions): Promise<Shift> {
    return new Promise((opened, failed) => {
      const hold = (job: Job): Promise<void> => {
        // A submission may read no problem, wherever they are kept.
        job.secrets.push(...problemRoots(options.problems), ...(options.config ? [options.config] : []));
        return new Promise((end) => opened(new Shift(job, end)));
      };
      withJob({ ...options, sandbox: 'required' }, hold).catch(failed);
    });
  }

  private constructor(job: Job, end: () => void) {
    this.#job = job;
    this.#end = end;
    this.#fingerprints = new Fingerprints(job.cache);
  }

  get jobs(): number {
    return this.#job.sandbox.jobs;
  }

  /** After a fault too, since that may have been a supervisor's death or a toolchain that has since been installed. */
  get isSpent(): boolean {
    return this.#hasFailed || this.#tasks >= MOST.tasks || this.#opened.size >= MOST.problems;
  }

  end(): void {
    this.#end();
  }

  /** `fingerprint` is that of the server's copy of the problem. */
  async perform(task: Task, fingerprint: string, tell: (progress: Progress) => void): Promise<Ending> {
    this.#tasks++;
    try {
      const opened = await this.#open(task.problem, fingerprint);
      if (typeof opened === 'string') return { refusal: opened };
      const result = await this.#grade(task, opened, tell);
      this.#hasFailed ||= result.verdict === 'JE';
      return { result };
    } catch (error) {
      this.#hasFailed = true;
      throw error;
    }
  }

  async #open(id: string, fingerprint: string): Promise<Opened | string> {
    const key = `${id} ${fingerprint}`;
    if (this.#opened.has(key)) return this.#opened.get(key)!;
    const problem = await this.#job.problemById(id);
    if (!problem) return `it has no problem ${id}`;
    const own = await this.#fingerprints.of(problem);
    if (own !== fingerprint)
      return `its copy of problem ${id} has the content hash ${own}, and the server's has ${fingerprint}`;
    if (!this.#opened.has(key)) {
      const loading = this.#job.testsOf(problem);
      loading.catch(() => {});
      this.#opened.set(key, { problem, loading });
    }
    return this.#opened.get(key)!;
  }

  async #grade(task: Task, { problem, loading }: Opened, tell: (progress: Progress) => void): Promise<GradeResult> {
    const { filename, language, failedTest } = task;
    // Alone in its folder, which is all that its compiler may read beyond the toolchain.
    const path = join(this.#job.cache.scratch.folder(), filename);
    writeFileSync(path, task.source);
    const exam: Exam = {
      job: this.#job,
      problem,
      problemName: problem.id,
      options: { test: failedTest },
      isCrowded: true,
      searchMs: failedTest === undefined ? undefined : SEARCH_MS,
      hooks: {
        onTest: (test, total) =>
          tell(
            failedTest === undefined
              ? { activity: 'testing', total, tests: [test] }
              : { activity: 'shrinking', total: null, tests: [] },
          ),
      },
    };
    tell({ activity: 'building', total: null, tests: [] });
    const solution = await readSolution(this.#job.languages, path, { language });
    const preparation = prepare(exam, solution, loading);
    try {
      const result = await gradeSolution(exam, filename, solution, preparation);
      if (result.failure)
        result.failure.replay = replayCommand(problem.id, filename, ['--test', result.failure.test], {});
      return result;
    } finally {
      // No later task has this path, so the build would only fill the cache.
      const contestant = await preparation.entering.catch(() => undefined);
      if (contestant) this.#job.cache.discard(contestant.runner.build.folder);
      removeTree(dirname(path));
    }
  }
}

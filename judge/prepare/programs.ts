import type { Cache, FileHashes } from '../files/cache.ts';
import type { Content } from '../files/content.ts';
import { hashOfFile } from '../files/read.ts';
import { type Cleaning, readTestFile } from '../files/test-file.ts';
import type { BuildExtras, Language, Sanitize } from '../languages/language.ts';
import type { Runtime } from '../languages/runtime.ts';
import { LARGEST_BYTES, type Limits } from '../model/limits.ts';
import { MB } from '../model/units.ts';
import { limitsFor, type Problem } from '../problem/problem.ts';
import { HelperProgram, type ProgramRole } from './helper-program.ts';
import type { Bundle } from './modules/bundle.ts';
import { ModuleThread } from './modules/thread.ts';
import type { WorkerSetup } from './modules/worker.ts';

/** Another build of the same program. */
interface Variant {
  sanitize?: Sanitize;
  testlib?: BuildExtras['testlib'];
}

const LEAST_LIMITS = { timeMs: 10_000, memoryMB: 2048 };

/**
 * The only way to a problem's own programs, modules and test files. It notes every file that it reads,
 * so that whatever is made with them is cached with all that it depends on.
 */
export class ProblemPrograms {
  readonly runtime: Runtime;
  readonly problem: Problem;
  readonly filesRead: FileHashes = {};
  /** For one run or call of a generator, a validator, a reference, a checker or an interactor. */
  readonly limits: Limits;
  readonly #building = new Map<string, Promise<HelperProgram>>();

  constructor(runtime: Runtime, problem: Problem) {
    this.runtime = runtime;
    this.problem = problem;
    const { timeMs = 0, memoryMB = 0 } = problem.programLimits ?? {};
    this.limits = {
      timeMs: Math.max(LEAST_LIMITS.timeMs, 5 * problem.limits.timeMs, timeMs) * runtime.timeScale,
      memoryMB: Math.max(LEAST_LIMITS.memoryMB, memoryMB),
      outputMB: LARGEST_BYTES.testFile / MB,
    };
  }

  /** Builds it once. Throws MaxnError. A caller may also only start the build, so that it overlaps with others. */
  program(role: ProgramRole, path: string, { sanitize, testlib }: Variant = {}): Promise<HelperProgram> {
    const key = JSON.stringify([path, sanitize, testlib]);
    if (!this.#building.has(key)) {
      this.#note(path);
      const { buildSettings, compileLimits } = this.problem;
      const settings = { ...buildSettings[path], extras: { ...buildSettings[path]?.extras, testlib } };
      const building = HelperProgram.build(this.runtime, role, path, this.limits, settings, {
        compileLimits,
        sanitize,
      });
      building.then(
        ({ runner }) => this.noteAll(runner.build.fileHashes),
        () => {},
      );
      this.#building.set(key, building);
    }
    return this.#building.get(key)!;
  }

  /** Undefined unless the problem is trusted and `bundle` takes the file for a module. */
  async module(
    path: string | undefined,
    bundle: (cache: Cache, path: string) => Promise<Bundle | undefined>,
  ): Promise<Bundle | undefined> {
    if (path === undefined || !(this.problem.isTrusted || this.problem.trustedPaths?.includes(path))) return undefined;
    this.#note(path);
    const bundled = await bundle(this.runtime.cache, path);
    this.noteAll(bundled?.fileHashes ?? {});
    return bundled;
  }

  /** A new thread for these modules. It ends with the runtime. */
  thread(modules: Omit<WorkerSetup, 'declaration'>): ModuleThread {
    const setup = { declaration: this.problem.declaration, ...modules };
    const thread = new ModuleThread(setup, this.limits.timeMs, (path) => this.#note(path));
    this.runtime.atEnd(() => thread.close());
    return thread;
  }

  limitsAsSolution(language: Language): Limits {
    const limits = limitsFor(this.problem, language);
    return { ...limits, timeMs: Math.ceil(limits.timeMs * this.runtime.timeScale) };
  }

  testFile(path: string, cleaning?: Cleaning): Content {
    const content = readTestFile(path, this.runtime.cache, cleaning);
    this.#note(path);
    return content;
  }

  #note(path: string): void {
    if (!(path in this.filesRead)) this.filesRead[path] = hashOfFile(path);
  }

  /** The first hash stands, so that what was made from a file that has changed since is not used again. */
  noteAll(hashes: FileHashes): void {
    Object.assign(this.filesRead, { ...hashes, ...this.filesRead });
  }
}

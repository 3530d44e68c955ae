// Spares a solution its run where nothing that its result depends on has changed.
// Results are kept in the cache, since the results folder may lie in the graded tree.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import type { Folder } from '../../discovery/walk.ts';
import type { Cache } from '../../files/cache.ts';
import { asset, findOnPath } from '../../files/places.ts';
import { hashOf, hashOfFile, statusOf } from '../../files/read.ts';
import { writeWhole } from '../../files/write.ts';
import { type GradeContext, gradeSolution } from '../../grading/grade-solution.ts';
import type { GradeResult, ScanResult } from '../../model/records.ts';
import type { PreparedProblem } from '../../prepare/prepared-problem.ts';
import { type BuiltSolution, limitsOf, type SolutionFile } from '../../prepare/solution.ts';
import { testFilesOf } from '../../problem/tests.ts';
import { isGradeResult } from '../../records/check.ts';
import { requireNotAborted } from './abort.ts';

/** A package that is installed later could change such a compile error. */
const MAY_PASS = /^The compiler was stopped|Could not resolve|No such file|not found/;

async function fingerprintOf(prepared: PreparedProblem): Promise<string> {
  const { problem, caveats } = prepared;
  const [{ hash }, { fileHashes }] = await Promise.all([prepared.tests(), prepared.judge()]);
  const files = hash === null ? testFilesOf(problem).flatMap(({ input, answer }) => [input, answer]) : [];
  return hashOf([
    problem,
    caveats,
    hash,
    // Any of them may be asked whether a failure on a derived test stands.
    problem.derivesTests && problem.references.map(hashOfFile),
    files.map((path) => path && hashOfFile(path)),
    Object.entries(fileHashes).sort(),
  ]);
}

function stampOf(folders: Folder[]): string {
  const stampIn = ({ path, files }: Folder): string =>
    hashOf(files.map((name) => [name, statusOf(join(path, name))?.ctimeMs]));
  return hashOf(folders.map(stampIn));
}

function isLasting({ verdict, message, tests, basis }: GradeResult): boolean {
  if (verdict === 'CE') return !MAY_PASS.test(message ?? '');
  // A test may have been left out because the reference was slow just then.
  if (basis?.leftOut) return false;
  return verdict !== 'JE' && tests.every((test) => test.verdict !== 'JE');
}

function placeOf(cache: Cache, key: unknown): string {
  return join(cache.folderFor('verdict', key), 'result-v1.json');
}

export class ResultCache {
  readonly #options: { rerun?: boolean; signal?: AbortSignal };
  readonly #judge = [hashOfFile(asset('release')), cpus()[0]?.model];
  /** A build that failed has no list of its files, so its result stands only while the whole tree is as it was. */
  readonly #treeStamp: string;
  readonly #fingerprints = new WeakMap<PreparedProblem, Promise<string>>();

  /** With `rerun` it reads no result, but still stores the new ones. */
  constructor(folders: Folder[], options: { rerun?: boolean; signal?: AbortSignal }) {
    this.#options = options;
    this.#treeStamp = stampOf(folders);
  }

  async grade(context: GradeContext, solution: SolutionFile, build: () => Promise<BuiltSolution>): Promise<ScanResult> {
    const { cache } = context.runtime;
    // Where there is no key, the problem or the toolchain has an error, and grading will report it.
    const key = await this.#keyOf(context, solution).catch(() => undefined);
    const unbuiltKey = key && [key, this.#treeStamp];
    const unbuilt = this.#read(cache, unbuiltKey, solution);
    if (unbuilt) return unbuilt;

    const built = await build().catch(() => undefined);
    // The cache names a build's folder after everything that went into it.
    const builtKey = key && built && [key, built.runner.build.folder];
    const known = this.#read(cache, builtKey, solution);
    if (known) return known;

    const result = await gradeSolution(context, solution, build());
    await requireNotAborted(this.#options.signal);
    if (key && isLasting(result)) this.#write(cache, built ? builtKey : unbuiltKey, result);
    return { ...result, remembered: false };
  }

  async #keyOf(
    { runtime, prepared, settings, allTests = false }: GradeContext,
    { language, source, isGuessed }: SolutionFile,
  ): Promise<string> {
    if (!this.#fingerprints.has(prepared)) this.#fingerprints.set(prepared, fingerprintOf(prepared));
    return hashOf([
      await Promise.all([this.#fingerprints.get(prepared), runtime.builder.toolchainOf(language)]),
      [this.#judge, runtime.sandbox.status.level, runtime.timeScale, limitsOf(runtime, prepared, language, settings)],
      [language, source, allTests, settings, isGuessed && findOnPath('pypy3')],
    ]);
  }

  /** Undefined if there is none, or if it is damaged. */
  #read(cache: Cache, key: unknown, { path }: SolutionFile): ScanResult | undefined {
    if (!key || this.#options.rerun) return undefined;
    try {
      const result: unknown = JSON.parse(readFileSync(placeOf(cache, key), 'utf8'));
      return isGradeResult(result) ? { ...result, solution: path, remembered: true } : undefined;
    } catch {
      return undefined;
    }
  }

  #write(cache: Cache, key: unknown, result: GradeResult): void {
    try {
      writeWhole(placeOf(cache, key), JSON.stringify(result));
    } catch {
      // The result still stands, and the next scan will only have to run the solution again.
    }
  }
}

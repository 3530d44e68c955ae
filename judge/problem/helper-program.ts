import { bytesOf } from '../files/content.ts';
import { diagnose, stderrOf } from '../languages/diagnose.ts';
import { CompileError } from '../languages/language.ts';
import { Runner } from '../languages/runner.ts';
import { readSolution } from '../languages/source.ts';
import type { Workbench } from '../languages/workbench.ts';
import { MaxnError } from '../model/errors.ts';
import { LARGEST_BYTES } from '../model/limits.ts';
import { clip } from '../model/text.ts';
import { MB } from '../model/units.ts';
import { release } from '../sandbox/launcher.ts';
import { CodeFailure } from './code/thread.ts';

/** A reference or a generator that is a program. It is built and run in the sandbox, with generous limits. */
export class HelperProgram {
  /** The files that it was made from. */
  readonly sources: string[];
  readonly #runner: Runner;
  readonly #workbench: Workbench;

  static async build(workbench: Workbench, role: string, path: string, timeMs: number): Promise<HelperProgram> {
    const { builder, languages, cache, secrets } = workbench;
    try {
      const build = await builder.build(await readSolution(languages, path, {}), secrets);
      const limits = { timeMs, memoryMB: 2048, outputMB: LARGEST_BYTES.testFile / MB };
      const runner = new Runner(build, limits, cache.scratch, secrets, {
        allowFork: build.language.id === 'executable' && build.source.text !== '',
      });
      return new HelperProgram(workbench, runner, [path, ...(build.dependencies ?? [])]);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const lines = error.message.split('\n');
      throw new MaxnError(
        `${role} ${path} doesn't compile: ${clip(lines.find((line) => /error/i.test(line)) ?? lines[0]!, 300)}`,
      );
    }
  }

  private constructor(workbench: Workbench, runner: Runner, sources: string[]) {
    this.#workbench = workbench;
    this.#runner = runner;
    this.sources = sources;
  }

  /** Its stdout. Throws CodeFailure. */
  async run(input: Buffer, words: string[] = []): Promise<Buffer> {
    const runner = this.#runner;
    const outcome = await this.#workbench.sandbox.shared((slot) => {
      const withWords = words.length > 0 ? { argv: [...runner.program.argv, ...words] } : undefined;
      return runner.start(slot, input, withWords).outcome;
    });
    const rejection = diagnose(outcome, runner);
    const stdout = rejection ? undefined : bytesOf(outcome.stdout);
    release(outcome);
    if (stdout) return stdout;
    const { build } = runner;
    const crash = await build.language.findCrash?.(outcome.stderr.toString(), build);
    const detail = crash ?? stderrOf(outcome, runner).trim().split('\n').at(-1);
    throw new CodeFailure(`failed: ${rejection!.fault.reason}${detail ? `: ${clip(detail, 300)}` : ''}`);
  }
}

// Adds to a rejection what helps its reader: the crashing line, stderr, a hint. It changes no verdict and no time.
import type { Content } from '../files/content.ts';
import { type Rejection, stderrOf } from '../languages/diagnose.ts';
import { CompileError } from '../languages/language.ts';
import { Runner } from '../languages/runner.ts';
import { MaxnError } from '../model/errors.ts';
import type { Fault } from '../model/records.ts';
import { clip } from '../model/text.ts';
import { type Outcome, release } from '../sandbox/launcher.ts';
import type { Contestant } from './contestant.ts';
import { hintFor } from './hints.ts';
import type { Job } from './job.ts';

async function findCrashWithSanitizers(
  job: Job,
  { runner, secrets, options }: Contestant,
  input: Content,
): Promise<string | undefined> {
  try {
    const build = await job.builder.build(runner.build, secrets, true);
    const limits = { ...runner.limits, timeMs: 5000 * job.timeScale, memoryMB: 2 * runner.limits.memoryMB + 256 };
    const checked = new Runner(build, limits, job.cache.scratch, secrets, options);
    // With the usual stack, endless recursion overflows it before it reaches the memory limit.
    const changes = { limits: { ...checked.program.limits, stackKiB: runner.program.limits.stackKiB } };
    const outcome = await job.sandbox.shared((slot) => checked.start(slot, input, changes).outcome);
    release(outcome);
    return await build.language.findCrash?.(outcome.stderr.toString(), build);
  } catch (error) {
    // Many machines lack the sanitizers' libraries.
    if (error instanceof CompileError || error instanceof MaxnError) return undefined;
    throw error;
  }
}

export async function explainFault(
  job: Job,
  contestant: Contestant,
  { verdict, fault }: Rejection,
  outcome: Outcome,
  input: Content,
): Promise<Fault> {
  const { runner } = contestant;
  const { build } = runner;
  const stderr = outcome.stderr.toString();
  let crash: string | undefined;
  const hasCrashed = verdict === 'RE' && outcome.limit === null && outcome.exitCode !== 0;
  if (hasCrashed && build.language.canSanitize) crash = await findCrashWithSanitizers(job, contestant, input);
  // An exception in a second thread leaves the exit status at 0, and so shows as a wrong answer.
  else if (hasCrashed || verdict === 'WA') crash = await build.language.findCrash?.(stderr, build);
  return {
    ...fault,
    crash: crash && (crash.length > 400 ? `${clip(crash, 300)}${crash.slice(-80)}` : crash),
    stderr: stderrOf(outcome, runner) || undefined,
    hint: hintFor(contestant, verdict, stderr),
  };
}

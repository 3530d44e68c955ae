import type { JobEvent } from '../../model/events.ts';
import type { Verification } from '../../model/verification.ts';
import { type VerifyOptions, verify } from '../../operations/verify/verify.ts';
import { verifiedReport, verifyFooter } from '../../report/verify.ts';
import { EXIT, type Invocation } from '../invocation.ts';

/** A surprising verdict or a counterexample is a finding. Anything else that fails is an error of the problem. */
function exitStatusOf({ passed, problems }: Verification): number {
  if (passed) return EXIT.ok;
  const failed = problems.flatMap(({ checks }) => checks).filter(({ status }) => status === 'failed');
  const areFindings = failed.every(({ name, details }) => ['solutions', 'brute'].includes(name) && details.length > 0);
  const hasJudgeError = problems.some(({ solutions }) => solutions.some(({ verdict }) => verdict === 'JE'));
  return areFindings && !hasJudgeError ? EXIT.rejected : EXIT.error;
}

export default async function ({ args, options, terminal }: Invocation<VerifyOptions>): Promise<number> {
  const onEvent = (event: JobEvent): void =>
    event.type === 'verified' ? terminal.print(verifiedReport(terminal.style, event.problem)) : terminal.onEvent(event);
  const verification = await verify(args, { ...options, onEvent });
  terminal.print(verifyFooter(terminal.style, verification, terminal.saved));
  if (options.json) terminal.printJson(verification);
  return exitStatusOf(verification);
}

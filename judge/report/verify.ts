import { countOf } from '../model/units.ts';
import type { Check, CheckStatus, Verification, VerifiedProblem } from '../model/verification.ts';
import { footer } from './grade.ts';
import { type Style, safeLine } from './style.ts';

const MOST_DETAILS = 10;
const MARGIN = ' '.repeat(19);

function mark(style: Style, status: CheckStatus): string {
  const marks = {
    passed: style.green('ok  '),
    warning: style.yellow('warn'),
    failed: style.red.bold('FAIL'),
    skipped: style.dim('-   '),
  };
  return marks[status];
}

function checkLines(style: Style, { name, status, summary, details }: Check): string[] {
  const said = status === 'skipped' ? style.dim(safeLine(summary)) : safeLine(summary);
  const shown = details.slice(0, MOST_DETAILS).map(safeLine);
  const more = details.length > MOST_DETAILS ? [`… ${details.length - MOST_DETAILS} more; --json lists them`] : [];
  return [`  ${mark(style, status)}  ${name.padEnd(9)}  ${said}`, ...[...shown, ...more].map((line) => MARGIN + line)];
}

export function verifiedReport(style: Style, { problem, checks }: VerifiedProblem): string {
  return [style.bold(safeLine(problem)), ...checks.flatMap((one) => checkLines(style, one)), ''].join('\n');
}

export function describeVerification({ problems }: Verification): string {
  const failed = problems.filter(({ passed }) => !passed).length;
  const warnings = problems.flatMap(({ checks }) => checks).filter(({ status }) => status === 'warning').length;
  return [
    problems.length > failed && `${countOf(problems.length - failed, 'problem')} passed`,
    failed > 0 && `${countOf(failed, 'problem')} failed`,
    warnings > 0 && countOf(warnings, 'warning'),
  ]
    .filter(Boolean)
    .join(', ');
}

export function verifyFooter(style: Style, verification: Verification, saved?: string): string {
  return footer(style, [describeVerification(verification)], verification.sandbox, verification.timeScale, saved);
}

import type { VerifiedProblem } from '../../../model/verification.ts';
import { type Markup, markup } from '../markup.ts';
import { definitions, section } from './parts.ts';

export function checksSection({ problem, passed, checks }: VerifiedProblem): Markup {
  const findings = checks.map(({ name, status, summary, details }): [string, string] => [
    name,
    `${status}: ${[summary, ...details].join('; ')}`,
  ]);
  return section(
    `${problem} ${passed ? 'passed' : 'failed'}`,
    '',
    markup`<div class="card">${definitions(findings)}</div>`,
  );
}

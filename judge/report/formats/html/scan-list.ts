// A scan's page: one short row for each file, since there may be thousands. A failure's row opens.

import type { GradeResult, ScanRecord, Unmatched } from '../../../model/records.ts';
import { worstTimeOf } from '../../../records/any-result.ts';
import { scoredRemarkOn, splitByOutcome } from '../../batch.ts';
import { describeTime } from '../../figures.ts';
import { groupUnmatched } from '../../unmatched.ts';
import { summariseFailure } from '../failure-summary.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import { describeShare } from '../phrases.ts';
import { textBlockElement } from './details.ts';
import { badge, type NameOf, section } from './parts.ts';

const MOST_OPEN_ENTRIES = 20;

function resultRow(graded: GradeResult, nameOf: NameOf): Markup {
  const result = { ...graded, kind: 'grade' as const };
  const [worst, summary] = [worstTimeOf(result), summariseFailure(result)];
  const remark = scoredRemarkOn(result);
  const cells = markup`${badge(result.verdict)}<b>${result.problem}</b>
    <span>${nameOf(result.solution)}${remark && markup`<small>${remark}</small>`}</span>
    <span class="figure">${worst && markup`${describeTime(worst.cpuMs, worst.stopped)} <small>${describeShare(worst)}</small>`}</span>`;
  if (!summary) return markup`<li class="row">${cells}</li>\n`;
  return markup`<li><details><summary class="row">${cells}</summary>
    <div class="text-blocks">${summary.blocks.map(textBlockElement)}</div></details></li>\n`;
}

export function unmatchedSection(unmatched: Unmatched[], nameOf: NameOf): Content {
  const groups = groupUnmatched(unmatched).map(({ heading, advice, entries }) => {
    const rows = entries.map(({ path, message }) => markup`<li>${nameOf(path)} <small>${message}</small></li>\n`);
    return markup`<details class="card group" ${entries.length <= MOST_OPEN_ENTRIES && 'open'}>
      <summary><b>${heading}</b> (${entries.length})${advice && `: ${advice}`}</summary><ul>${rows}</ul></details>`;
  });
  return groups.length > 0 && section(`Not graded (${unmatched.length})`, '', groups.reverse());
}

export function scanSections({ folder, results, unmatched }: ScanRecord): Content {
  const prefix = folder.replace(/^\.\//, '').replace(/\/*$/, '/');
  const nameOf: NameOf = (path) => (path.startsWith(prefix) ? path.slice(prefix.length) : path);
  const list = (id: string, heading: string, caption: string, rows: GradeResult[]) => {
    const title = `${heading} (${rows.length})`;
    const items = markup`<ul class="card scan-list">${rows.map((row) => resultRow(row, nameOf))}</ul>`;
    return { id, title, body: rows.length > 0 && section(title, caption, items) };
  };
  const { passed, unjudged, failed } = splitByOutcome(results);
  const parts = [
    list('failed', 'Failed', 'Open a row for its input and its cause.', failed),
    list('unjudged', 'Not judged', 'The cause lies in the problem or the machine.', unjudged),
    { id: 'ungraded', title: `Not graded (${unmatched.length})`, body: unmatchedSection(unmatched, nameOf) },
    list('passed', 'Passed', 'With the slowest test, at max-N if there is one.', passed),
  ].filter(({ body }) => body);
  return markup`<nav>${parts.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`)}</nav>
    ${parts.map(({ id, body }) => markup`<div id="${id}">${body}</div>`)}`;
}

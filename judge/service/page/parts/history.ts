// A table of submissions, whose unfinished rows keep themselves up to date.

import { describeMemory } from '../../../report/figures.ts';
import type { SubmissionSummary } from '../../api.ts';
import { call } from '../client.ts';
import { fill, h } from '../dom.ts';
import { pause } from '../follow.ts';
import { linkTo, queryOf, type ViewContext } from '../routes.ts';
import { strings } from '../strings/locale.ts';
import { languageName, timeElement, timeOf, verdictLabel } from './figures.ts';
import { type Column, table } from './table.ts';

export interface Filter {
  problem?: string | null;
  own?: string | null;
  before?: string | null;
  limit: number;
}

const REFRESH_MS = 1500;

export async function listSubmissions(filter: Filter, signal: AbortSignal): Promise<SubmissionSummary[]> {
  const path = `submissions${queryOf({ ...filter, limit: String(filter.limit) })}`;
  return (await call<{ submissions: SubmissionSummary[] }>(path, { signal })).submissions;
}

/** `brief` is for one person's submissions to one problem. */
export function historyTable(
  { info, signal }: ViewContext,
  filter: Filter,
  submissions: SubmissionSummary[],
  form: 'brief' | 'full',
): HTMLElement {
  // Only these change, so a link that has the focus keeps it.
  const slots = new Map(submissions.map(({ id }) => [id, { verdict: h('span'), time: h('span'), memory: h('span') }]));
  const update = (submission: SubmissionSummary): void => {
    const { verdict, time, memory } = slots.get(submission.id)!;
    const { score } = submission;
    fill(verdict, verdictLabel(submission), score && ` ${score.points}/${score.of}`);
    fill(time, submission.stopped ? '>' : '', timeOf(submission.cpuMs));
    fill(memory, describeMemory(submission.memoryKiB));
  };
  const refresh = async (known: SubmissionSummary[]): Promise<void> => {
    known.forEach(update);
    if (known.every(({ status }) => status === 'done')) return;
    await pause(REFRESH_MS);
    const fresh = await listSubmissions({ ...filter, limit: 4 * filter.limit }, signal).catch(() => known);
    if (!signal.aborted) void refresh(fresh.filter(({ id }) => slots.has(id)));
  };
  void refresh(submissions);

  const isFull = form === 'full';
  const columns: (Column<SubmissionSummary> | false)[] = [
    {
      heading: strings.result,
      look: 'lead',
      cell: ({ id }) => h('a', { href: linkTo('submissions', id) }, slots.get(id)!.verdict),
    },
    isFull && {
      heading: strings.problem,
      cell: ({ problem }) => h('a', { href: linkTo('problems', problem) }, problem),
    },
    isFull &&
      submissions.some(({ person }) => person) && {
        heading: strings.person,
        cell: ({ person, isOwn }) => h(isOwn ? 'b' : 'span', {}, person),
      },
    { heading: strings.language, cell: ({ language }) => languageName(info, language) },
    { heading: strings.time, look: 'number time', cell: ({ id }) => slots.get(id)!.time },
    isFull && { heading: strings.memory, look: 'number roomy', cell: ({ id }) => slots.get(id)!.memory },
    { heading: strings.submitted, look: 'number faint when', cell: ({ submittedAt }) => timeElement(submittedAt) },
  ];
  const shown = columns.filter((column) => column !== false);
  return h('div', { class: 'history' }, table(shown, submissions));
}

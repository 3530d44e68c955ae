import type { GradeResult, Score } from '../../../model/records.ts';
import { type Child, h } from '../dom.ts';
import { strings } from '../strings/locale.ts';
import { verdictLabel } from './figures.ts';
import { type Column, table } from './table.ts';

export function scoreCard({ score }: GradeResult): Child {
  if (!score) return undefined;
  const columns: Column<Score['subtasks'][number]>[] = [
    { heading: strings.subtask, cell: ({ name }) => h('bdi', {}, name) },
    { heading: strings.result, cell: ({ verdict }) => verdictLabel({ status: 'done', verdict }) },
    { heading: strings.points, look: 'number', cell: ({ points, of }) => `${points} / ${of}` },
  ];
  const heading = h('h2', {}, strings.score(score.points, score.of));
  return h('section', { class: 'stack score' }, heading, table(columns, score.subtasks));
}

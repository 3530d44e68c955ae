import type { GradeResult } from '../../../model/records.ts';
import { type Child, h } from '../dom.ts';
import { strings } from '../strings/locale.ts';
import { verdictLabel } from './figures.ts';

export function scoreCard({ score }: GradeResult): Child {
  if (!score) return undefined;
  const rows = score.subtasks.map(({ name, points, of, verdict }) =>
    h(
      'tr',
      {},
      h('th', { scope: 'row' }, h('bdi', {}, name)),
      h('td', {}, verdictLabel({ status: 'done', verdict })),
      h('td', {}, `${points} / ${of}`),
    ),
  );
  const heading = h('h2', {}, strings.score(score.points, score.of));
  return h('section', { class: 'card stack score' }, heading, h('table', {}, h('tbody', {}, rows)));
}

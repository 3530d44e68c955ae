// The time of the max-N test, or else of the slowest test, against the limit.
import type { GradeResult } from '../../../model/records.ts';
import { endsEarly, timesOutElsewhere, usedMs } from '../../../model/results.ts';
import { formatBytes, formatMs, MB } from '../../../model/units.ts';
import { describeMemory, percent } from '../../../report/figures.ts';
import { type Child, h } from '../dom.ts';
import { strings } from '../strings/locale.ts';
import { sizesOf } from './figures.ts';

const NEAR_THE_LIMIT = 0.8;

function gauge(label: string, used: string, limit: string, share: number, isAtLeast = false): HTMLElement {
  const level = h('div');
  level.style.width = `${100 * Math.min(share, 1)}%`;
  return h(
    'div',
    { class: `gauge ${share > 1 ? 'bad' : share > NEAR_THE_LIMIT ? 'slow' : 'pending'}` },
    h('h2', {}, label),
    h(
      'p',
      {},
      h('b', {}, isAtLeast && '>', used),
      ` ${strings.ofLimit(limit)} `,
      h('span', {}, percent(share, isAtLeast)),
    ),
    h('div', { class: 'track' }, level),
  );
}

export function timing(result: GradeResult): Child {
  const { tests, limits } = result;
  const maxN = timesOutElsewhere(result) ? null : result.maxN;
  const run = maxN ?? tests.toSorted((a, b) => usedMs(b) - usedMs(a))[0];
  if (!run) return undefined;
  const [ms, limitMs] = [usedMs(run), maxN?.limitMs ?? limits.timeMs];
  const brokeOff = endsEarly(run.verdict);
  const isStopped = maxN?.stopped === true && !brokeOff;
  const which = [`${strings.test} ${'test' in run ? run.test : run.name}`, maxN && sizesOf(maxN.sizes)]
    .filter(Boolean)
    .join(' · ');
  const [kiB, limitBytes] = [run.memoryKiB, limits.memoryMB * MB];
  return h(
    'section',
    { class: 'card timing' },
    gauge(maxN ? strings.maxNTime : strings.slowestTime, formatMs(ms), formatMs(limitMs), ms / limitMs, isStopped),
    kiB !== null && gauge(strings.memory, describeMemory(kiB), formatBytes(limitBytes), (kiB * 1024) / limitBytes),
    h(
      'p',
      { class: 'faint' },
      which,
      brokeOff && ` · ${strings.brokeOff}`,
      isStopped && ` · ${strings.stopped}`,
      maxN?.unchecked && ` · ${strings.unchecked}`,
    ),
  );
}

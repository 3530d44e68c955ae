// Verdicts, sizes and times as the page writes them.
import { formatBytes, formatMs, KB } from '../../../model/units.ts';
import type { Verdict } from '../../../model/verdict.ts';
import type { ServerInfo, SubmissionSummary } from '../../api.ts';
import { h } from '../dom.ts';
import { locale, words } from '../words/locale.ts';

export type Standing = Pick<SubmissionSummary, 'status' | 'verdict'>;

const TONES: Partial<Record<Verdict, string>> = { AC: 'good', TLE: 'slow', MLE: 'slow', JE: 'odd' };

export function toneOf(verdict: Verdict | null): string {
  return verdict ? (TONES[verdict] ?? 'bad') : 'pending';
}

export function nameOf({ status, verdict }: Standing): string {
  return verdict ? words.verdicts[verdict] : status === 'queued' ? words.queued : words.running;
}

export function verdictLabel(standing: Standing): HTMLElement {
  const badge = h('span', { class: 'badge', 'aria-hidden': 'true' }, standing.verdict ?? '…');
  return h('span', { class: `verdict ${toneOf(standing.verdict)}` }, badge, h('span', {}, nameOf(standing)));
}

export const timeOf = (ms: number | null): string => (ms === null ? '' : formatMs(ms));

export const memoryOf = (kiB: number | null): string => (kiB === null ? '' : formatBytes(kiB * KB));

export function sizesOf(sizes: Record<string, number> | null): string {
  const each = Object.entries(sizes ?? {}).map(([name, size]) => `${name}\u00a0=\u00a0${size.toLocaleString(locale)}`);
  return each.join(', ');
}

export function languageName({ languages }: ServerInfo, id: string): string {
  return languages.find((language) => language.id === id)?.name ?? id;
}

/** Today's has no date. */
export function moment(iso: string): HTMLElement {
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString(
    locale,
    isToday ? { timeStyle: 'medium' } : { dateStyle: 'medium', timeStyle: 'short' },
  );
  return h('time', { datetime: iso, title: date.toLocaleString(locale) }, text);
}

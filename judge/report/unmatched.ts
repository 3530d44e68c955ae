import type { Unmatched } from '../model/records.ts';
import { countOf } from '../model/units.ts';

export interface UnmatchedGroup {
  heading: string;
  advice: string | undefined;
  entries: Unmatched[];
}

/** Those that a user can do the most about come last. */
const REASONS: Record<Unmatched['reason'], [heading: string, advice?: string]> = {
  'not-a-program': ['not a program by itself'],
  'other-site': ['for another site'],
  'unknown-language': ['in an unknown language', 'the config file can add one'],
  'no-id': ['names no problem', "put its id in the file's or the folder's name"],
  'unknown-problem': ['problem not installed', '--problems DIR adds more'],
  unreadable: ['unreadable'],
  ambiguous: ['problem in doubt', 'rename it, or name the problem to "maxn grade"'],
  interrupted: ['the scan was interrupted', 'scan again to go on'],
};

/** Undefined unless a scan was interrupted before it had graded everything. */
export function describeInterruption(unmatched: Unmatched[]): string | undefined {
  const left = unmatched.filter(({ reason }) => reason === 'interrupted').length;
  return left > 0 ? `interrupted with ${countOf(left, 'solution')} left` : undefined;
}

/** A reason from a later release is its own heading. */
export function groupUnmatched(unmatched: Unmatched[]): UnmatchedGroup[] {
  const reasons = new Set([
    ...(Object.keys(REASONS) as Unmatched['reason'][]),
    ...unmatched.map(({ reason }) => reason),
  ]);
  return [...reasons].flatMap((reason) => {
    const [heading, advice] = Object.hasOwn(REASONS, reason) ? REASONS[reason] : [reason];
    const entries = unmatched.filter((entry) => entry.reason === reason);
    return entries.length > 0 ? [{ heading, advice, entries }] : [];
  });
}

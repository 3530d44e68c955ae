import type { Difference, Excerpt, FailureDetails, GradeResult } from '../model/records.ts';
import { excerpt, labelled } from './layout.ts';
import { type Style, safeLine } from './style.ts';

const STDERR_LINES = 6;
const CONVERSATION_LINES = 14;

function describeDifference({ line, expected, actual }: Difference): string {
  return `line ${line} has ${actual ?? 'nothing more'} where the answer has ${expected ?? 'nothing more'}`;
}

type OtherFailure = NonNullable<GradeResult['otherFailures']>[number];

export function describeOtherFailure({ test, reason, difference }: OtherFailure): string {
  return `${test}: ${difference ? describeDifference(difference) : reason}`;
}

/** Numbered lines, with a mark on the one that differs. */
export function numberedLines({ firstLine, line, lines }: Excerpt, mark = (text: string) => text): string[] {
  const all = line >= firstLine + lines.length ? [...lines, '(nothing more)'] : lines;
  const width = String(firstLine + all.length).length;
  const marked = Math.min(line - firstLine, all.length - 1);
  return all.map((text, at) => {
    const numbered = `${String(firstLine + at).padStart(width)} | ${safeLine(text)}`;
    return at === marked ? mark(`> ${numbered}`) : `  ${numbered}`;
  });
}

function differenceLines(style: Style, difference: Difference, excerpts: FailureDetails['excerpts']): string[] {
  if (excerpts) {
    return [
      ...labelled(style, 'differs', [safeLine(describeDifference(difference))]),
      ...labelled(style, 'expected', numberedLines(excerpts.expected, style.green)),
      ...labelled(style, 'actual', numberedLines(excerpts.actual, style.red)),
    ];
  }
  const { line, token, expected, actual } = difference;
  const show = (text: string | null): string => (text === null ? '(nothing more)' : safeLine(text));
  const place = line === 1 && token === 1 ? '' : style.dim(`  (line ${line}, token ${token})`);
  return [
    ...labelled(style, 'expected', [style.green(show(expected)) + place]),
    ...labelled(style, 'actual', [style.red(actual === null && token === 1 ? '(nothing)' : show(actual))]),
  ];
}

/** Every detail of a failure but its reason, which callers put in their heading. */
export function detailLines(style: Style, details: FailureDetails): string[] {
  const { difference, excerpts, crash, conversation, stderr, hint } = details;
  // A managed runtime's trace is long, and says no more than the crash line does.
  const showsStderr = stderr !== undefined && !(crash && stderr.includes(crash.slice(0, 12)));
  return [
    ...(difference ? differenceLines(style, difference, excerpts) : []),
    ...labelled(
      style,
      'dialogue',
      conversation === undefined ? [] : excerpt(conversation || '(nothing)', CONVERSATION_LINES, 'end'),
    ),
    ...labelled(style, 'cause', crash ? [style.bold(safeLine(crash))] : []),
    ...labelled(style, 'stderr', showsStderr ? excerpt(stderr, STDERR_LINES, 'end') : []),
    ...labelled(style, 'hint', hint ? [safeLine(hint)] : []),
  ];
}

// Why a submission was not accepted.
import type { Difference, FailureDetails, GradeResult, TestFailure } from '../../../model/records.ts';
import { formatBytes } from '../../../model/units.ts';
import { safe } from '../../../report/safe-text.ts';
import { type Child, h } from '../dom.ts';
import { strings } from '../strings/locale.ts';
import { sizesOf } from './figures.ts';
import { translated } from './notices.ts';
import { scrollBox, textBlock, textBlockRow } from './text-block.ts';

export function card(heading: Child, ...content: Child[]): HTMLElement {
  return h('section', { class: 'card stack' }, h('h2', {}, heading), content);
}

export function comparison(expected: string, actual: string): Child {
  return [textBlock(strings.expected, expected, { tone: 'good' }), textBlock(strings.actual, actual, { tone: 'bad' })];
}

/** Nothing where the place is the very start. */
export function placeOf(difference: Difference | undefined): Child {
  if (!difference || (difference.line === 1 && difference.token === 1)) return undefined;
  return h('p', { class: 'faint' }, strings.firstDifference(difference.line, difference.token));
}

export function failureDetails({ crash, hint, conversation, stderr }: FailureDetails): Child {
  const remark = (label: string, tone: string, text: string | undefined): Child =>
    text && h('p', { class: `notice ${tone}` }, h('b', {}, `${label}: `), translated(text));
  return [
    remark(strings.crash, 'bad', crash),
    remark(strings.hint, 'pending', hint),
    conversation !== undefined && textBlock(strings.conversation, conversation),
    stderr && textBlock(strings.stderr, stderr),
  ];
}

function failedTest(failure: TestFailure): Child {
  const { reason, input, inputBytes, difference, excerpts } = failure;
  return [
    h('p', { class: 'reason' }, translated(reason)),
    failure.derived && h('p', { class: 'faint' }, strings.derivedInput(sizesOf(failure.sizes ?? null))),
    input === null && h('p', { class: 'faint' }, strings.inputTooLong(formatBytes(inputBytes))),
    textBlockRow(
      input !== null && textBlock(strings.input, input, { canCopy: true }),
      excerpts
        ? comparison(excerpts.expected.lines.join('\n'), excerpts.actual.lines.join('\n'))
        : difference && comparison(difference.expected ?? '', difference.actual ?? ''),
    ),
    placeOf(difference),
    failureDetails(failure),
  ];
}

export function failureOf({ verdict, message, failure }: GradeResult, isOwn: boolean): Child {
  if (verdict === 'JE') return card(strings.judgeError, message && h('p', { class: 'verbatim' }, translated(message)));
  if (verdict === 'CE') return message && card(strings.compilerMessages, scrollBox(safe(message)));
  if (!failure) return undefined;
  const heading = [`${strings.failedTest} `, h('code', {}, failure.test)];
  // Only a failure whose details the server keeps back has no way to replay it.
  if (failure.replay !== '') return card(heading, failedTest(failure));
  return card(heading, h('p', { class: 'faint' }, isOwn ? strings.hiddenTests : strings.ownerOnly));
}

export function notesOn({ verdict, basis, caveats = [], build }: GradeResult): Child {
  const notes = [...caveats, ...(build?.notes ?? [])].map((note) => h('li', {}, translated(note)));
  if (verdict === 'AC' && basis?.isStrong === false) notes.unshift(h('li', {}, strings.weak));
  return notes.length > 0 && card(strings.notes, h('ul', {}, notes));
}

// What went wrong with a solution, as labelled texts of bounded length that each format lays out in its own way.

import type { Evidence, FailureDetails, GradeResult } from '../../model/records.ts';
import { formatBytes } from '../../model/units.ts';
import { VERDICT_NAMES } from '../../model/verdict.ts';
import type { AnyResult } from '../../records/any-result.ts';
import { derivedNotes, growthNotes } from '../derived.ts';
import { describeOtherFailure, numberedLines } from '../failure.ts';
import { excerpt } from '../layout.ts';
import { describeShrinking } from '../stress.ts';

export interface TextBlock {
  label: string;
  text: string;
  /** Set if this is an input and none of it is missing from the record. */
  wholeInput?: string;
}

export interface FailureSummary {
  headline: string;
  blocks: TextBlock[];
}

const MOST_LINES = 80;

function textBlock(label: string, text: string | null | undefined, keep?: 'end'): TextBlock[] {
  if (text === null || text === undefined) return [];
  return [{ label, text: excerpt(text, MOST_LINES, keep).join('\n') || '(nothing)' }];
}

function inputBlock(label: string, input: string, isWhole: boolean): TextBlock {
  return { ...textBlock(label, input)[0]!, wholeInput: isWhole ? input : undefined };
}

function differenceBlocks({ difference, excerpts }: FailureDetails): TextBlock[] {
  if (!difference) return [];
  if (excerpts)
    return Object.entries(excerpts).flatMap(([label, one]) => textBlock(label, numberedLines(one).join('\n')));
  const { line, token, expected, actual } = difference;
  const place = line === 1 && token === 1 ? '' : ` at line ${line}, token ${token}`;
  return [...textBlock(`expected${place}`, expected ?? ''), ...textBlock('actual', actual ?? '')];
}

function otherFailureBlocks({ otherFailures }: Pick<GradeResult, 'otherFailures'>): TextBlock[] {
  const lines = otherFailures?.map((one) => `${one.verdict} ${describeOtherFailure(one)}`);
  return textBlock('also', lines?.join('\n'));
}

function causeBlocks({ conversation, crash, stderr, hint }: FailureDetails): TextBlock[] {
  return [
    ...textBlock('conversation', conversation),
    ...textBlock('cause', crash),
    ...textBlock('stderr', stderr || null, 'end'),
    ...textBlock('hint', hint),
  ];
}

function evidenceBlocks(label: string, evidence: Evidence): TextBlock[] {
  const { input, expected, actual, truncated, explanation, conversation } = evidence;
  const isShort = expected.length + actual.length < MOST_LINES;
  const outputs =
    conversation === undefined
      ? [...textBlock('expected', expected), ...textBlock('actual', actual)]
      : textBlock('conversation', conversation);
  return [
    inputBlock(label, input, !truncated),
    ...(isShort || !evidence.difference ? outputs : differenceBlocks(evidence)),
    ...textBlock('why', explanation),
  ];
}

/** Null if nothing went wrong. */
export function summariseFailure(result: AnyResult): FailureSummary | null {
  if ((result.kind === 'grade' || result.kind === 'bench') && result.failure) {
    const { failure } = result;
    const headline = `${failure.test}: ${failure.reason}`;
    if (failure.replay === '') return { headline, blocks: textBlock('input', '(hidden by the server)') };
    const { input, inputBytes, smallest } = failure;
    const tooLong = { label: 'input', text: `(${formatBytes(inputBytes)}, too long to show)` };
    const original = [input === null ? tooLong : inputBlock('input', input, true), ...differenceBlocks(failure)];
    const isSmallest = smallest?.input === input;
    const blocks = [
      ...textBlock('derived', derivedNotes(failure)[0]),
      ...textBlock('growth', growthNotes(failure)[0]),
      ...(isSmallest ? [] : original),
      ...causeBlocks(isSmallest ? { ...failure, conversation: undefined } : failure),
      ...(smallest ? evidenceBlocks(isSmallest ? 'input' : 'smallest input', smallest) : []),
      { label: 'replay', text: failure.replay },
      ...(result.kind === 'grade' ? otherFailureBlocks(result) : []),
    ];
    return { headline, blocks };
  }
  if ((result.kind === 'stress' || result.kind === 'shrink') && result.counterexample) {
    const found = result.counterexample;
    const blocks = [...evidenceBlocks('input', found), ...causeBlocks({ ...found, conversation: undefined })];
    const headline = `${found.reason}; shrunk ${describeShrinking(found)}`;
    return { headline, blocks: [...blocks, { label: 'replay', text: found.replay }] };
  }
  if (result.kind === 'run' && result.fault)
    return { headline: result.fault.reason, blocks: causeBlocks(result.fault) };
  if (result.verdict === 'AC') return null;
  return { headline: VERDICT_NAMES[result.verdict], blocks: textBlock('message', result.message) };
}

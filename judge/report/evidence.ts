import { spellSize } from '../model/basis.ts';
import type { Evidence, FailureDetails } from '../model/records.ts';
import { formatBytes } from '../model/units.ts';
import { detailLines } from './failure.ts';
import { excerpt, labelled } from './layout.ts';
import { type Style, safe } from './style.ts';

const SMALL_INPUT = { lines: 22, width: 110, characters: 1000 };
const EXPLANATION_LINES = 60;
const OUTPUT_LINES = 10;

/** A record doesn't say that its input is a grid, so that is guessed from the names and values of its sizes. */
const GRID_SIDES = /^(r c|h w|w h|rows col(umn)?s|height width|width height)$/i;
/** These are as often the vertices and edges of a graph, which are seldom as many. */
const MAYBE_SIDES = /^(n m|m n)$/i;
const LONGEST_SIDE = 5000;

export function describeSizes(sizes: Record<string, number>): string {
  const entries = Object.entries(sizes);
  const names = Object.keys(sizes).join(' ');
  const areSides = GRID_SIDES.test(names) || (MAYBE_SIDES.test(names) && entries[0]![1] === entries[1]![1]);
  const isGrid = areSides && entries.every(([, size]) => size <= LONGEST_SIDE);
  if (isGrid) return entries.map(([, size]) => size).join('×');
  return entries.map(([name, size]) => `${name}=${spellSize(size)}`).join(' ');
}

export function inputLines(input: string | null, bytes: number | undefined): string[] {
  if (input === '') return ['(empty)'];
  // The terminal wraps a line of a few large numbers.
  const whole =
    input !== null && input.length <= SMALL_INPUT.characters ? safe(input).trimEnd().split('\n') : undefined;
  if (whole && whole.length <= SMALL_INPUT.lines) return whole;
  const lines = input === null ? [] : excerpt(input, SMALL_INPUT.lines + 1);
  const isSmall = lines.length <= SMALL_INPUT.lines && lines.every((line) => line.length <= SMALL_INPUT.width);
  return input !== null && isSmall ? lines : [`(${bytes ? `${formatBytes(bytes)}, ` : ''}too long to show)`];
}

export function explanationLines(style: Style, { explanation }: Evidence): string[] {
  return labelled(style, 'why', explanation ? excerpt(explanation, EXPLANATION_LINES) : []);
}

/** A checker names no place where two texts differ, so the output itself is shown. */
export function outputLines(style: Style, { verdict, difference, conversation, actual }: Evidence): string[] {
  if (verdict !== 'WA' || difference || conversation !== undefined) return [];
  return labelled(style, 'actual', excerpt(actual || '(nothing)', OUTPUT_LINES));
}

export function evidenceLines(style: Style, label: string, evidence: Evidence & FailureDetails): string[] {
  const { input, truncated } = evidence;
  return [
    ...labelled(style, label, inputLines(input, truncated ? undefined : input.length)),
    ...outputLines(style, evidence),
    ...detailLines(style, evidence),
    ...explanationLines(style, evidence),
  ];
}

// Makes the values of an input simpler, and leaves their number as it is.
import { searchDown, triesFor } from '../../shrink-steps.ts';
import type { Grammar } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { cellsIn, type Read } from '../trace.ts';
import type { Edit } from './edit.ts';
import { labelsIn } from './labels.ts';

interface Lowering {
  grammar: Grammar;
  best(): LoggedInput;
  /** Whether the changed input is valid, smaller than the best, and still fails. */
  attempt(from: LoggedInput, edit: Edit): Promise<boolean>;
}

/** Gives the labels in use the lowest numbers, in their order, so that the size which bounds them can fall. */
export async function renumberLabels({ grammar, best, attempt }: Lowering): Promise<void> {
  const labels = labelsIn(grammar, best());
  const chosen = new Set(labels);
  const first = labels.reduce((least, { lowerBound }) => Math.min(least, lowerBound), Number.POSITIVE_INFINITY);
  const used = [...new Set(labels.map(({ value }) => value))].sort((a, b) => a - b);
  const ranks = new Map(used.map((value, rank) => [value, String(first + rank)]));
  if (used.length > 0) await attempt(best(), (read) => (chosen.has(read) ? ranks.get(read.value) : undefined));
}

export async function lowerNumbers({ grammar, best, attempt }: Lowering): Promise<void> {
  const isNumber = ({ site }: Read): boolean =>
    ['integer', 'real'].includes(grammar.sites[site]?.kind ?? '') &&
    !grammar.sizes.some((size) => size.site === site && size.kind === 'count');
  const lower = (text: string, isChosen: (read: Read) => boolean): Promise<void> => {
    const from = best();
    const whole = BigInt(text.replace(/\..*/, '') || 0);
    return searchDown(whole || BigInt(text.includes('.')), (value) =>
      attempt(from, (read) => (isNumber(read) && isChosen(read) ? String(value) : undefined)),
    );
  };
  const tries = triesFor(cellsIn(best().trace));
  for (const site of grammar.sites.keys())
    await attempt(best(), (read) => (read.site === site && isNumber(read) ? '0' : undefined));
  const numbers = (): Read[] => best().trace.reads.filter(isNumber);
  const counts = new Map<string, number>();
  for (const { text } of numbers()) counts.set(text, (counts.get(text) ?? 0) + 1);
  // Equal values may have to stay equal.
  for (const [text] of [...counts].filter(([, count]) => count > 1).slice(0, tries))
    await lower(text, (read) => read.text === text);
  for (let at = 0; at < Math.min(tries, numbers().length); at++) {
    const { text, turn, value, lowerBound } = numbers()[at]!;
    if (value !== Math.max(0, lowerBound)) await lower(text, (read) => read.turn === turn);
  }
}

export async function lowerLetters({ grammar, best, attempt }: Lowering): Promise<void> {
  const strings = (): Read[] => best().trace.reads.filter(({ site }) => grammar.sites[site]?.kind === 'string');
  const tries = triesFor(cellsIn(best().trace));
  const letters = [...new Set(strings().flatMap(({ text }) => [...new Set(text)]))].sort();
  const lowestLike = (letter: string): string[] => [
    /[a-z]/.test(letter) ? 'a' : /[A-Z]/.test(letter) ? 'A' : '0',
    letters[0]!,
  ];
  for (const letter of letters.slice(0, tries)) {
    for (const lowest of new Set(lowestLike(letter).filter((one) => one < letter))) {
      const isString = new Set(strings());
      if (await attempt(best(), (read) => (isString.has(read) ? read.text.replaceAll(letter, lowest) : undefined)))
        break;
    }
  }
  const places = strings()
    .slice(0, tries)
    .flatMap(({ turn, text }) => Array.from(text.slice(0, tries), (_, at) => [turn, at] as const));
  for (const [turn, at] of places.slice(0, tries)) {
    const { text } = best().trace.reads[turn] ?? { text: '' };
    const lowest = [...text].sort()[0];
    if (lowest !== undefined && at < text.length && lowest < text[at]!)
      await attempt(best(), (read) =>
        read.turn === turn ? text.slice(0, at) + lowest + text.slice(at + 1) : undefined,
      );
  }
}

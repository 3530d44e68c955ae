// The commands that tell a tracer how to draw. tracer/script.h reads them.

/** In place of a site. */
export const NONE = -1;

type Word = string | number | boolean;

/** How values are spread over their range. tracer/drawer.h defines each. */
export type Texture =
  | 'uniform'
  | 'largest'
  | 'smallest'
  | 'middle'
  | 'equal'
  | 'few'
  | 'ascending'
  | 'descending'
  | 'periodic'
  | 'halves'
  | 'counter'
  | 'small'
  | 'large'
  | 'extremes'
  | 'sparse'
  | 'dense'
  | 'next'
  | 'slope'
  | 'maze'
  | 'inverted-maze';

function spell(word: Word): string {
  return typeof word === 'string' ? word : String(BigInt(Math.round(Number(word))));
}

export function command(...words: Word[]): string {
  return words.map(spell).join(' ');
}

/** A command that ends with a list of texts. None of them holds a line end. */
export function withTexts(start: Word[], texts: readonly string[]): string {
  return [command(...start, texts.length), ...texts].join('\n');
}

/** Has each site replay these texts. A site without any draws its values. */
export function tapeCommands(tapes: readonly (readonly string[])[]): string[] {
  return tapes.flatMap((tape, site) => (tape.length > 0 ? withTexts(['tape', site], tape) : []));
}

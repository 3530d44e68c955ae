// The patterns of values that derived tests are drawn in. Every input model draws them alike.

type Spread = 'uniform' | 'largest' | 'smallest' | 'equal' | 'few' | 'ascending' | 'descending' | 'periodic' | 'halves';

export interface Textures {
  /** For the values of lists, and the letters of strings. */
  values: Spread | 'small';
  /** For a value that comes once, as a capacity does. */
  parameters: Spread | 'large' | 'middle';
  /** For a value that says what kind of query follows. */
  choices: Spread;
  /** A `star` lies round the first vertex, and the edges of a `sink` lead into the last. */
  shape?: 'path' | 'star' | 'sink';
  /** Ranges are as wide as can be. */
  isWide?: boolean;
}

const UNIFORM: Textures = { values: 'uniform', parameters: 'large', choices: 'uniform' };

/** Those that catch most come first, since a problem with huge inputs gets only the first few. */
const PATTERNS = {
  uniform: UNIFORM,
  largest: { ...UNIFORM, values: 'largest', parameters: 'largest' },
  // It is about time, and small values keep any doubt of an overflow out of it.
  'widest-ranges': { ...UNIFORM, values: 'small', isWide: true },
  path: { ...UNIFORM, values: 'largest', shape: 'path' },
  star: { ...UNIFORM, choices: 'smallest', shape: 'star' },
  'reverse-star': { ...UNIFORM, choices: 'smallest', shape: 'sink' },
  descending: { values: 'descending', parameters: 'middle', choices: 'descending' },
  smallest: { values: 'smallest', parameters: 'largest', choices: 'uniform' },
  ascending: { values: 'ascending', parameters: 'uniform', choices: 'ascending' },
  equal: { ...UNIFORM, values: 'equal', parameters: 'middle' },
  'first-kind': { ...UNIFORM, choices: 'smallest' },
  'last-kind': { ...UNIFORM, choices: 'largest', shape: 'star' },
  periodic: { ...UNIFORM, values: 'periodic' },
  few: { ...UNIFORM, values: 'few', parameters: 'uniform' },
  halves: { ...UNIFORM, values: 'halves' },
  least: { values: 'smallest', parameters: 'smallest', choices: 'smallest' },
} satisfies Record<string, Textures>;

export type Pattern = keyof typeof PATTERNS;

export const TEXTURES_BY_PATTERN: Record<Pattern, Textures> = PATTERNS;

/** What an input holds that a pattern can be about. */
export interface Features {
  hasEdges: boolean;
  hasRanges: boolean;
  hasChoices: boolean;
  hasStrings: boolean;
}

/** The patterns that give different inputs at the same sizes. */
export function patternsFor({ hasEdges, hasRanges, hasChoices, hasStrings }: Features): Pattern[] {
  const applies: Partial<Record<Pattern, boolean>> = {
    'widest-ranges': hasRanges,
    path: hasEdges,
    star: hasEdges,
    'reverse-star': hasEdges,
    'first-kind': hasChoices,
    'last-kind': hasChoices,
    periodic: hasStrings,
    halves: false,
    least: false,
  };
  return (Object.keys(PATTERNS) as Pattern[]).filter((pattern) => applies[pattern] ?? true);
}

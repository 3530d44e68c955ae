// The patterns of values that derived tests are drawn in. Every input model draws them alike.

type Spread = 'uniform' | 'largest' | 'smallest' | 'equal' | 'few' | 'ascending' | 'descending' | 'periodic' | 'halves';

/** Graphs for too small an infinity, for Dijkstra without its check for stale entries, and for SPFA. */
export type PathsFamily = 'longest' | 'stale-entries' | 'narrow-grid';

export interface Textures {
  /** For the values of lists, and the letters of strings. */
  values: Spread | 'small';
  /** For a value that comes once, as a capacity does. */
  parameters: Spread | 'large' | 'middle';
  /** For a value that says what kind of query follows. */
  choices: Spread;
  /** A `star` lies round the first vertex, and the edges of a `sink` lead into the last. */
  shape?: 'path' | 'star' | 'sink';
  /** Takes the place of `shape` and `values` in a weighted graph. */
  paths?: PathsFamily;
  /** Takes the place of `values` in a grid. */
  grid?: 'slope' | 'maze' | 'inverted-maze';
  /** Ranges are as wide as can be. */
  isWide?: boolean;
}

/** A record's first value says what kind it is, if it has no more values than this. */
export const MOST_CHOICES = 10;

const UNIFORM: Textures = { values: 'uniform', parameters: 'large', choices: 'uniform' };

/** Those that catch most come first, since a problem with huge inputs gets only the first few. */
const PATTERNS = {
  uniform: UNIFORM,
  largest: { ...UNIFORM, values: 'largest', parameters: 'largest' },
  // It is about time, and small values keep any doubt of an overflow out of it.
  'widest-ranges': { ...UNIFORM, values: 'small', isWide: true },
  path: { ...UNIFORM, values: 'largest', shape: 'path' },
  // A parameter may be the vertex to start from, and these are built round the first.
  'longest-path': { ...UNIFORM, parameters: 'smallest', paths: 'longest' },
  'stale-entries': { ...UNIFORM, parameters: 'smallest', paths: 'stale-entries' },
  'narrow-grid': { ...UNIFORM, parameters: 'smallest', paths: 'narrow-grid' },
  'path-widest': { ...UNIFORM, values: 'small', shape: 'path', isWide: true },
  maze: { ...UNIFORM, grid: 'maze' },
  'inverted-maze': { ...UNIFORM, grid: 'inverted-maze' },
  slope: { ...UNIFORM, grid: 'slope' },
  star: { ...UNIFORM, choices: 'smallest', shape: 'star' },
  'reverse-star': { ...UNIFORM, choices: 'smallest', shape: 'sink' },
  descending: { values: 'descending', parameters: 'middle', choices: 'descending' },
  smallest: { values: 'smallest', parameters: 'largest', choices: 'uniform' },
  ascending: { values: 'ascending', parameters: 'uniform', choices: 'ascending' },
  'low-parameters': { ...UNIFORM, parameters: 'smallest' },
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
  hasParameters: boolean;
  /** A declared graph with weights, which is no tree. */
  hasShortestPaths?: boolean;
  /** Pairs follow its edges, as queries on a tree do. */
  hasPairsAfterEdges?: boolean;
  /** A `maze` has only a few values. */
  grids?: ('maze' | 'numbers')[];
}

/** The patterns that give different inputs at the same sizes. */
export function patternsFor(features: Features): Pattern[] {
  const {
    hasEdges,
    hasRanges,
    hasChoices,
    hasStrings,
    hasParameters,
    hasShortestPaths = false,
    hasPairsAfterEdges = false,
    grids = [],
  } = features;
  const applies: Partial<Record<Pattern, boolean>> = {
    'widest-ranges': hasRanges,
    path: hasEdges,
    'longest-path': hasShortestPaths,
    'stale-entries': hasShortestPaths,
    'narrow-grid': hasShortestPaths,
    'path-widest': hasPairsAfterEdges,
    maze: grids.includes('maze'),
    'inverted-maze': grids.includes('maze'),
    slope: grids.includes('numbers'),
    'low-parameters': hasParameters,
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

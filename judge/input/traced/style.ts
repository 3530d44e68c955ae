// From sizes and a pattern to the commands that draw such an input.
import type { Random } from '../../../generators/index.ts';
import type { Sizes } from '../model.ts';
import { type Pattern, TEXTURES_BY_PATTERN } from '../patterns.ts';
import { followsEdges, isGrid, isLoneLabel, isSuccessor } from './features.ts';
import type { Grammar, Pair } from './grammar.ts';
import { command, type Texture, withTexts } from './script.ts';

export interface Style {
  textureOf(site: number, grammar: Grammar): Texture;
  /** For the first list of pairs of labels. Without one, only the pairs that have to be edges are drawn together. */
  shape?: 'random' | 'path' | 'star' | 'sink';
  /** Each pair is as far apart as can be. */
  isWide?: boolean;
  /** A size that comes many times is anything up to its wish. */
  isUneven?: boolean;
}

const VARIED: Texture[] = [
  ...(['uniform', 'uniform', 'uniform', 'small', 'small', 'small', 'few', 'few', 'sparse', 'dense'] as const),
  ...(['extremes', 'large', 'equal', 'ascending', 'descending', 'largest', 'smallest', 'periodic'] as const),
];

export function styleOf(pattern: Pattern): Style {
  const { values, parameters, choices, shape, grid, isWide } = TEXTURES_BY_PATTERN[pattern];
  // Labels that are all the same make a graph of one vertex.
  const labels = values === 'largest' || values === 'small' ? 'uniform' : values;
  const byRole = { value: values, parameter: parameters, choice: choices, label: labels };
  const textureOf = (at: number, grammar: Grammar): Texture => {
    const site = grammar.sites[at]!;
    if (grid && isGrid(site)) return grid;
    if (shape && isSuccessor(grammar, at)) return shape === 'path' ? 'next' : shape === 'star' ? 'smallest' : 'largest';
    // A search starts at the first vertex, and ends at the last.
    if (shape && isLoneLabel(grammar, at))
      return grammar.sites.some((_, other) => other < at && isLoneLabel(grammar, other)) ? 'largest' : 'smallest';
    return site.role === 'parameter' && site.kind === 'string' ? values : byRole[site.role];
  };
  return { textureOf, shape, isWide };
}

export function variedStyle(random: Random): Style {
  const shared = random.pick(VARIED);
  return {
    textureOf: (at, { sites }) =>
      sites[at]!.role !== 'value' && random.chance(0.7) ? 'uniform' : random.chance(0.5) ? shared : random.pick(VARIED),
    shape: random.pick([undefined, undefined, undefined, undefined, 'random', 'path', 'star', 'sink'] as const),
    isUneven: random.chance(0.5),
  };
}

function pairCommands(grammar: Grammar, pair: Pair, style: Style): string[] {
  const { first, second, edges } = pair;
  const shape = followsEdges(grammar, pair) && !edges?.isRequired ? undefined : style.shape;
  if (edges && (shape || edges.isRequired))
    return [command('edges', first, second, shape ?? 'random', edges.order, edges.isSimple)];
  return style.isWide ? [command('texture', first, 'smallest'), command('texture', second, 'largest')] : [];
}

export function drawCommands(grammar: Grammar, wishes: Sizes, style: Style): string[] {
  const { sites, sizes, pairs, rules } = grammar;
  const textures = sites.flatMap((site, at) => {
    const texture = style.textureOf(at, grammar);
    // Its letters and its length both at their first value would leave a string of one letter.
    const ofLength = site.kind === 'string' && texture !== 'largest' ? 'uniform' : texture;
    return [command('texture', at, ofLength), command('text', at, texture)];
  });
  const wished = sizes.flatMap(({ name, site, kind, sentinel }) => {
    const wish = wishes[name];
    if (kind === 'loop') return withTexts(['rounds', site, wish ?? sites[site]!.reads], [sentinel!]);
    return wish === undefined ? [] : command('wish', site, wish, (style.isUneven ?? false) && sites[site]!.reads > 1);
  });
  return [...textures, ...wished, ...pairs.flatMap((pair) => pairCommands(grammar, pair, style)), ...rules];
}

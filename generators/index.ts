// What problem authors import as `maxn/generators`. Every export here is permanent.
export type { Channel } from './channel.ts';
export { type GraphOptions, graph } from './graphs.ts';
export { array, grid, mirror, rotate, transpose } from './grids.ts';
export { bigInteger, distinct, permutation } from './numbers.ts';
export { Random } from './random.ts';
export { type Edge, relabel, type TreeShape, tree } from './trees.ts';
export { word } from './words.ts';

// What problem authors import as `maxn/generators`. Every export here is permanent.
export type { Channel } from './channel.ts';
export { array, grid, mirror, rotate, transpose } from './grids.ts';
export { Random } from './random.ts';

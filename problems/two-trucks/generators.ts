// Each generator is named for the mistake that it catches.
import { array, type Random } from 'maxn/generators';

type Generator = (random: Random, params: { N: number }) => { N: number; weights: number[] };

const weigh = (random: Random, isHeavy: boolean): number => (isHeavy ? random.int(900, 1000) : random.int(1, 9));

/** Heavy and light crates alternate, so loading the trucks in turn puts every heavy one on the same truck. */
export const takesTurns: Generator = (random, { N }) => ({ N, weights: array(N, (at) => weigh(random, at % 2 === 0)) });

/** The heavy crates come last, so the two halves of the list are far apart. */
export const splitsByCount: Generator = (random, { N }) => ({
  N,
  weights: array(N, (at) => weigh(random, at >= N / 2)),
});

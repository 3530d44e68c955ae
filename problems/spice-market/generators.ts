import { array, type Random } from 'maxn/generators';

type Params = { T: number; N: number };
type Sack = { weight: number; price: number };
type Input = { T: number; cases: { N: number; C: number; sacks: Sack[] }[] };

/** `share` is how much of all the spice the camel can carry. */
function market({ T, N }: Params, share: number, sack: () => [grams: number, cents: number]): Input {
  const visit = (): Input['cases'][number] => {
    const drawn = array(N, sack);
    const grams = Math.ceil(share * drawn.reduce((sum, [weight]) => sum + weight, 0));
    return {
      N,
      C: grams / 1000,
      sacks: drawn.map(([weight, cents]) => ({ weight: weight / 1000, price: cents / 100 })),
    };
  };
  return { T, cases: array(T, visit) };
}

/** Every sack is worth less than 1 a kilogram, so rates that are cut to whole numbers all tie. */
export function roundsTheRates(random: Random, params: Params): Input {
  return market(params, 0.5, () => [random.int(50_000, 100_000), random.int(1, 4999)]);
}

/** Nearly all of many alike sacks are taken, so the errors of a sum in single precision pile up. */
export function addsInFloats(random: Random, params: Params): Input {
  return market(params, 0.99, () => [random.int(90_000, 100_000), random.int(999_900, 999_999)]);
}

export function check({ N, weights }: { N: number; weights: number[] }, output: string): string | undefined {
  const trucks = output.split(/\s+/).filter(Boolean);
  if (trucks.length !== N) return `expected a truck for each of ${N} crates, but got ${trucks.length}`;
  const stray = trucks.findIndex((truck) => truck !== '1' && truck !== '2');
  if (stray >= 0) return `crate ${stray + 1} is on truck "${trucks[stray]}", which is neither 1 nor 2`;

  const loadOf = (truck: string): number =>
    weights.reduce((sum, weight, at) => sum + (trucks[at] === truck ? weight : 0), 0);
  const [first, second] = [loadOf('1'), loadOf('2')];
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight));
  if (Math.abs(first - second) <= heaviest) return undefined;
  return `the loads are ${first} and ${second}, which differ by more than ${heaviest}`;
}

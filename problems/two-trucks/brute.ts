/** Tries every loading in turn. */
export function solve(input: string): string {
  const [, ...weights] = input.trim().split(/\s+/).map(Number);
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight));
  for (let choice = 0n; ; choice++) {
    const trucks = weights.map((_, at) => 1 + Number((choice >> BigInt(at)) & 1n));
    const gap = weights.reduce((sum, weight, at) => sum + (trucks[at] === 1 ? weight : -weight), 0);
    if (Math.abs(gap) <= heaviest) return trucks.join(' ');
  }
}

/** Tries every stretch. */
export function solve(input: string): number {
  const [, ...values] = input.trim().split(/\s+/).map(Number);
  let best = Number.NEGATIVE_INFINITY;
  for (let first = 0; first < values.length; first++) {
    let sum = 0;
    for (const value of values.slice(first)) {
      sum += value;
      best = Math.max(best, sum);
    }
  }
  return best;
}

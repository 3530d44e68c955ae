export function solve(input: string): number {
  const [, ...values] = input.trim().split(/\s+/).map(Number);
  let best = Number.NEGATIVE_INFINITY;
  let endingHere = 0;
  for (const value of values) {
    endingHere = Math.max(endingHere, 0) + value;
    best = Math.max(best, endingHere);
  }
  return best;
}

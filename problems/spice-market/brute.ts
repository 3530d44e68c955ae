/**
 * Sorts nothing. If room were rented at some rate, no load could be worth more than the rent of all the room, plus
 * what each sack earns beyond its own rent. The least such bound is the answer, and its rate is 0 or that of a sack.
 */
export function solve(input: string): string {
  const lines = input
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(' ').map(Number) as [number, number]);
  const answers: string[] = [];
  while (lines.length > 0) {
    const [count, room] = lines.shift()!;
    const sacks = lines.splice(0, count);
    const boundAt = (rate: number): number =>
      sacks.reduce((sum, [weight, price]) => sum + Math.max(0, price - rate * weight), rate * room);
    answers.push(
      sacks.reduce((least, [weight, price]) => Math.min(least, boundAt(price / weight)), boundAt(0)).toFixed(9),
    );
  }
  return answers.join('\n');
}

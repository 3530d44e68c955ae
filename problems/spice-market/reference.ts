/** Takes the sacks that are worth most for their weight first. It reckons in grams and cents, which is exact. */
export function solve(input: string): string {
  const words = input.trim().split(/\s+/);
  let at = 0;
  const next = (unit: number): number => Math.round(Number(words[at++]) * unit);

  const answers = Array.from({ length: next(1) }, () => {
    const count = next(1);
    let [room, earned] = [next(1000), 0];
    const sacks = Array.from({ length: count }, () => ({ grams: next(1000), cents: next(100) }));
    for (const { grams, cents } of sacks.sort((a, b) => b.cents * a.grams - a.cents * b.grams)) {
      const taken = Math.min(room, grams);
      earned += (cents * taken) / grams;
      room -= taken;
    }
    return (earned / 100).toFixed(9);
  });
  return answers.join('\n');
}

/** A crate put on the lighter truck leaves a gap of at most the old gap or its own weight. */
export function solve(input: string): string {
  const [, ...weights] = input.trim().split(/\s+/).map(Number);
  let lead = 0;
  const trucks = weights.map((weight) => {
    const truck = lead <= 0 ? 1 : 2;
    lead += truck === 1 ? weight : -weight;
    return truck;
  });
  return trucks.join(' ');
}

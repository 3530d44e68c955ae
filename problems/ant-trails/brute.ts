/** Walks from every chamber to every other, and adds up the distances. */
export function solve(input: string): bigint {
  const [header, ...tunnels] = input
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  const exits = Array.from({ length: header![0]! + 1 }, (): [number, number][] => []);
  for (const [from, to, length] of tunnels) {
    exits[from!]!.push([to!, length!]);
    exits[to!]!.push([from!, length!]);
  }
  let total = 0n;
  for (let start = 1; start < exits.length; start++) {
    const distances = new Map([[start, 0]]);
    for (const [chamber, distance] of distances) {
      if (chamber > start) total += BigInt(distance);
      for (const [next, length] of exits[chamber]!) if (!distances.has(next)) distances.set(next, distance + length);
    }
  }
  return total;
}

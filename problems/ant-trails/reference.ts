/** A tunnel with `side` chambers beyond it is on side × (N − side) trails. Leaves are peeled off, so nothing recurses. */
export function solve(input: string): bigint {
  const [count = 0, ...numbers] = input.trim().split(/\s+/).map(Number);
  // Once a chamber has one tunnel left, the XOR of its neighbours is that neighbour, and likewise the length.
  const degree = new Int32Array(count + 1);
  const neighbour = new Int32Array(count + 1);
  const length = new Int32Array(count + 1);
  const toggle = (chamber: number, other: number, tunnel: number, change: number): void => {
    degree[chamber]! += change;
    neighbour[chamber]! ^= other;
    length[chamber]! ^= tunnel;
  };
  for (let at = 0; at < numbers.length; at += 3) {
    toggle(numbers[at]!, numbers[at + 1]!, numbers[at + 2]!, 1);
    toggle(numbers[at + 1]!, numbers[at]!, numbers[at + 2]!, 1);
  }

  const side = new Int32Array(count + 1).fill(1);
  let total = 0n;
  for (let start = 1; start <= count; start++) {
    for (let leaf = start; degree[leaf] === 1; leaf = neighbour[leaf]!) {
      total += BigInt(length[leaf]! * side[leaf]! * (count - side[leaf]!));
      degree[leaf] = 0;
      side[neighbour[leaf]!]! += side[leaf]!;
      toggle(neighbour[leaf]!, leaf, length[leaf]!, -1);
    }
  }
  return total;
}

// Which steps are worth trying, and in what order.

/** Where to try a chunk of a sequence: everywhere if that is cheap, else spread out, with both ends among them. */
export function chunkStarts(length: number, chunk: number, most: number): number[] {
  const last = length - chunk;
  const count = Math.min(most, Math.ceil(length / chunk));
  if (count <= 1 || last === 0) return [0];
  const stride = count * chunk >= length ? chunk : last / (count - 1);
  return [...new Set([last, ...Array.from({ length: count - 1 }, (_, at) => Math.floor(at * stride))])];
}

/** Half, a quarter and so on down to 1. */
export function chunkSizes(length: number): number[] {
  const sizes: number[] = [];
  for (let size = length; size > 1; size = Math.ceil(size / 2)) sizes.push(Math.ceil(size / 2));
  return length === 1 ? [1] : sizes;
}

export function* chunksOf(length: number, tries: number): Generator<[start: number, size: number]> {
  for (const size of chunkSizes(length)) for (const start of chunkStarts(length, size, tries)) yield [start, size];
}

/** How many candidates of one kind are worth trying on an input of this many values. */
export function triesFor(values: number): number {
  return Math.max(2, Math.min(400, Math.floor(20_000 / Math.max(1, values))));
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function ascending(first: bigint, second: bigint): number {
  return Number(signOf(first - second));
}

export function signOf(value: bigint): bigint {
  return value < 0n ? -1n : value > 0n ? 1n : 0n;
}

/** 0, 1, then ever nearer to `distance` by halves, as a binary search would try them. */
export function smallerDistances(distance: bigint): bigint[] {
  const distances = new Set(absolute(distance) > 1n ? [0n, signOf(distance)] : []);
  // Halving alone would take a step for every bit of a huge number.
  const bits = absolute(distance).toString(2).length;
  for (let kept = 2; bits > 53 && kept < bits - 1; kept *= 2) distances.add(signOf(distance) << BigInt(kept));
  for (let gap = distance; gap !== 0n; gap /= 2n) distances.add(distance - gap);
  return [...distances];
}

const SIZE_STEP = 8n;

/** For a size. A candidate costs as much as it is large, so small ones that grow by steps come before the half. */
export function smallerSizes(distance: bigint): bigint[] {
  const distances = new Set(smallerDistances(distance));
  for (let size = SIZE_STEP; size * SIZE_STEP <= distance; size *= SIZE_STEP) distances.add(size);
  return distance > 0n ? [...distances].sort(ascending) : [...distances];
}

/** Finds a small number for which `works` holds, given that it holds for `start`. */
export async function searchDown(start: bigint, works: (distance: bigint) => Promise<boolean>): Promise<void> {
  let [failed, good] = [0n, start];
  for (const distance of smallerDistances(start)) {
    if (await works(distance)) {
      good = distance;
      break;
    }
    failed = distance;
  }
  while (absolute(good - failed) > 1n) {
    const middle = failed + (good - failed) / 2n;
    if (await works(middle)) good = middle;
    else failed = middle;
  }
}

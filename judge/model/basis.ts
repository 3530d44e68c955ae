// The words for what a verdict rests on. The page uses them too, so this file imports only types.
import type { Basis } from './records.ts';

/** Whole, however large. */
export function spellSize(size: number): string {
  return Number.isInteger(size) ? String(BigInt(size)) : String(size);
}

/** As in `N=1000 of 5000, M=20 (its bound)`. Empty where there are no sizes. */
export function describeReach({ sizes, bounds }: Basis): string {
  const entries = Object.entries(sizes);
  const reached = entries.map(([name, size]) => `${name}=${spellSize(size)}`);
  if (entries.length > 1 && entries.every(([name, size]) => size >= bounds[name]!))
    return `${reached.join(', ')} (their bounds)`;
  const against = ([name, size]: [string, number]): string =>
    bounds[name] === undefined
      ? ' (no stated bound)'
      : size >= bounds[name]
        ? ' (its bound)'
        : ` of ${spellSize(bounds[name])}`;
  return entries.map((entry, at) => reached[at] + against(entry)).join(', ');
}

// Fits time = fixed + c × size^exponent to the top of a ladder of sizes.
import type { Rung } from './bench-record.ts';

export interface Fit {
  exponent: number;
  /** The time that the fit gives for a size. */
  project(size: number): number;
}

/** Work below this, or below a share of the start-up, drowns in the variation of the start-up. */
const LEAST_WORK = { ms: 1, shareOfStart: 0.25 };
const MOST_RUNGS = 6;

/** A runtime that compiles as it goes pays once more when a loop gets hot. That is fitted too, up to this share of its start-up. */
const WARM_UP = { mostShareOfStart: 0.6, steps: 12, leastRungs: 4, leastGain: 4 };

/** A line through the logarithms. The more of a rung's time is fixed, the less its work is known, and the less it weighs. */
function fitAbove(rungs: Rung[], fixedMs: number): Fit & { error: number } {
  const points = rungs.map(({ size, cpuMs }) => ({
    x: Math.log(size),
    y: Math.log(cpuMs - fixedMs),
    weight: (1 - fixedMs / cpuMs) ** 2,
  }));
  const sum = (term: (point: { x: number; y: number }) => number): number =>
    points.reduce((total, point) => total + point.weight * term(point), 0);
  const [meanX, meanY] = [sum(({ x }) => x) / sum(() => 1), sum(({ y }) => y) / sum(() => 1)];
  const exponent = sum(({ x, y }) => (x - meanX) * (y - meanY)) / sum(({ x }) => (x - meanX) ** 2);
  const project = (size: number): number => fixedMs + Math.exp(meanY + exponent * (Math.log(size) - meanX));
  return {
    exponent,
    project,
    error: rungs.reduce((total, { size, cpuMs }) => total + Math.log(project(size) / cpuMs) ** 2, 0),
  };
}

/** The first rung's time is the start-up. Undefined if too few rungs stand clear of it. */
export function fitGrowth(ladder: readonly Rung[]): Fit | undefined {
  const startMs = ladder[0]?.cpuMs ?? 0;
  const leastMs = Math.max(LEAST_WORK.ms, LEAST_WORK.shareOfStart * startMs);
  const finished = ladder.filter(({ stopped, size }) => !stopped && size > 0);
  const rungs = finished.slice(finished.findLastIndex(({ cpuMs }) => cpuMs - startMs < leastMs) + 1).slice(-MOST_RUNGS);
  const workMs = rungs.map(({ cpuMs }) => cpuMs - startMs);
  // Two rungs are enough only where the ladder is so steep that a third would be out of reach.
  if (rungs.length < 2 || (rungs.length === 2 && workMs[1]! < 8 * workMs[0]!)) return undefined;

  const mostWarmUpMs =
    rungs.length < WARM_UP.leastRungs ? 0 : Math.min(WARM_UP.mostShareOfStart * startMs, 0.9 * Math.min(...workMs));
  const fits = Array.from({ length: WARM_UP.steps + 1 }, (_, step) =>
    fitAbove(rungs, startMs + (mostWarmUpMs * step) / WARM_UP.steps),
  );
  // Noise alone lets some allowance fit a little better, and would then bend the exponent upwards.
  const best = fits.reduce((a, b) => (b.error < a.error ? b : a));
  return best.error < fits[0]!.error / WARM_UP.leastGain ? best : fits[0];
}

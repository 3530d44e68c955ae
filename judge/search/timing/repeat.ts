import { type Series, slowestOf } from './series.ts';

/**
 * Repeats each solution's families until they are steady or the time is up. The solutions take turns,
 * each round in another order, so that a drift of the machine meets them all alike.
 */
export async function repeatUntilSteady(
  bySolution: Series[][],
  deadlineMs: number,
  progress: (round: number) => void,
): Promise<void> {
  const fits = (round: Series[]): boolean =>
    performance.now() + round.reduce((total, { costMs }) => total + costMs, 0) <= deadlineMs;
  for (let turn = 0; ; turn++) {
    const order = turn % 2 === 0 ? bySolution : bySolution.toReversed();
    const worst = order.map(slowestOf).filter((series) => series.canRepeat);
    // The worst families are what is compared, so all of them go on for as long as one does.
    const compared = worst.some((series) => series.wantsRepeats) ? worst : [];
    const others = order.flat().filter((series) => series.wantsRepeats && !compared.includes(series));
    // The others are repeated only while the worst have time left for several more rounds.
    const hasRoom = fits([...others, ...Array.from({ length: Math.max(1, 8 - turn) }, () => compared).flat()]);
    const round = hasRoom ? [...compared, ...others] : compared;
    if (round.length === 0 || !fits(round)) return;
    progress(turn + 1);
    for (const series of round) await series.runOnce(deadlineMs);
  }
}

import type { Channel } from 'maxn/generators';

const MOST_PROBES = 30;

export async function interact({ N, K }: { N: number; K: number }, solution: Channel): Promise<string | undefined> {
  solution.say(N);
  for (let probes = 1; ; probes++) {
    const kind = await solution.token();
    if (kind !== '?' && kind !== '!') return `expected ? or !, but got "${kind}"`;
    const section = await solution.integer(1, N);
    if (kind === '!') return section === K ? undefined : `the break is in section ${K}, not ${section}`;
    if (probes > MOST_PROBES) return `more than ${MOST_PROBES} probes`;
    solution.say(section < K ? 'live' : 'dead');
  }
}

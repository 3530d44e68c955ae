// Finds the loops that no count governs: they go on to the end of a line or of the input, or to a value such as `0 0`.
import type { Size } from '../grammar.ts';
import { type LoggedInput, splitBy } from '../logged-input.ts';
import { command, withTexts } from '../script.ts';
import type { Read } from '../trace.ts';
import type { Learning } from './learning.ts';
import { replay } from './sites.ts';

/** The text that a site ends with in every input that reaches it. */
function lastTextOf(probes: LoggedInput[], site: number): string | undefined {
  const lasts = new Set(
    probes.flatMap((input) =>
      input
        .readsOf(site)
        .slice(-1)
        .map((read) => input.tapeTextOf(read)),
    ),
  );
  return lasts.size === 1 ? [...lasts][0] : undefined;
}

/** The sites that read again and again once this one never reads `sentinel`. Empty if the input ends all the same. */
async function bodyOf(learning: Learning, site: number, sentinel: string): Promise<number[]> {
  const tapesOf = (input: LoggedInput): string[][] => input.tapes(learning.grammar.sites.length);
  const example = learning.probes.find((input) => tapesOf(input)[site]!.some((text) => text !== sentinel));
  if (!example) return [];
  // Any value on the sentinel's line may be the one that ends the loop.
  const isLast = (read: Read): boolean => {
    const leader = read.site === site ? read : example.before(read, site);
    return (
      leader?.line === read.line && example.tapeTextOf(leader) === sentinel && (leader === read || leader.text !== '')
    );
  };
  const tapes = learning.grammar.sites.map((_, at) =>
    example.readsOf(at).flatMap((read) => (isLast(read) ? [] : example.tapeTextOf(read))),
  );
  const { status, sites } = await replay(learning, tapes, true);
  const repeats = (at: number): boolean => (sites[at]?.reads ?? 0) > 10 * example.readsOf(at).length + 10;
  return status === 'overrun' && repeats(site) ? [...tapes.keys()].filter(repeats) : [];
}

/** The later sites on the sentinel's line, each with the text that it always has there. */
function followersOf({ probes }: Learning, site: number): [number, string][] {
  const example = probes.find((input) => input.readsOf(site).length > 0)!;
  const { turn, line } = example.readsOf(site).at(-1)!;
  return example.trace.reads
    .filter((read) => read.turn > turn && read.line === line && lastTextOf(probes, read.site) === read.text)
    .map((read) => [read.site, read.text]);
}

export async function findLoops(learning: Learning): Promise<void> {
  const { sites, sizes, rules } = learning.grammar;
  const followers = new Set<number>();
  for (const [at, { kind, reads }] of sites.entries()) {
    const sentinel = kind === 'end' ? '1' : lastTextOf(learning.probes, at);
    if (sentinel === undefined || reads < 2 || followers.has(at)) continue;
    const governs = await bodyOf(learning, at, sentinel);
    if (governs.length === 0) continue;
    const isOutermost = !sizes.some((outer) => outer.governs.includes(at)) && at === 0;
    const loop: Size = { name: isOutermost ? 'cases' : 'items', site: at, kind: 'loop', governs, sentinel };
    sizes.push({ ...loop, isCaseCount: isOutermost, isUnbounded: learning.guesses.hasAny });
    if (kind === 'end') continue;
    // They were read before the sentinel was known.
    for (const input of learning.probes.filter(({ trace }) => trace.sites[at])) {
      const runs = splitBy(input.readsOf(at), ({ text }) => text === sentinel).filter(
        ([first]) => first!.text !== sentinel,
      );
      input.trace.sites[at]!.mostRounds = Math.max(0, ...runs.map(({ length }) => length));
    }
    if (kind === 'integer') rules.push(command('avoid', at, sentinel));
    for (const [follower, text] of followersOf(learning, at)) {
      followers.add(follower);
      rules.push(withTexts(['follows', follower, at], [text]));
    }
  }
}

import type { Sizes } from '../model.ts';
import type { Grammar } from './grammar.ts';
import { drawCommands, type Style } from './style.ts';
import type { Script, Trace, Tracer } from './trace.ts';

/** The first valid draw, as the style asks or else with one of the fallbacks. Failing that, the one that got furthest. */
export async function draw(
  tracer: Pick<Tracer, 'run'>,
  grammar: Grammar,
  wishes: Sizes,
  style: Style,
  settings: Omit<Script, 'commands'>,
): Promise<Trace> {
  const commands = drawCommands(grammar, wishes, style);
  let furthest: Trace | undefined;
  // The examples' own words and lengths are of no use for a longer string.
  const long = grammar.sizes.filter(
    ({ name, site, kind }) => kind === 'length' && wishes[name]! > grammar.sites[site]!.most,
  );
  const shortens = (rule: string): boolean => long.some(({ site }) => new RegExp(`^(words|range) ${site} `).test(rule));
  for (const fallback of [[], ...grammar.fallbacks.filter((rules) => !rules.some(shortens))]) {
    const trace = await tracer.run({ ...settings, commands: [...commands, ...fallback] });
    if (trace.status !== 'refused') return trace;
    if (!furthest || trace.steps > furthest.steps) furthest = trace;
  }
  return furthest!;
}

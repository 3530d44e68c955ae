// Finds the places where a validator reads, and what the problem's own inputs have there.
import type { Site } from '../grammar.ts';
import { LoggedInput } from '../logged-input.ts';
import { command, NONE, tapeCommands, withTexts } from '../script.ts';
import type { Script, SiteReport, Trace } from '../trace.ts';
import { type Learning, Untraceable } from './learning.ts';

const MOST_PROBE_READS = 50_000;
/** A site with no more texts than this in the examples may read keywords. */
export const MOST_KEYWORDS = 30;
const BLIND_DRAWS = 6;
const MOST_SITES = 400;
const MOST_WORDS = 200;

/** No statement allows it, so a validator that does checks nothing of a text. */
const FOREIGN_LETTER = '\u0001';

function merged(site: Site | undefined, report: SiteReport): Site {
  const { cells: _, lastTurn: __, mostRounds: ___, ...own } = report;
  if (!site) return { ...own, role: 'value' };
  return {
    ...site,
    startsCases: site.startsCases || own.startsCases,
    reads: Math.max(site.reads, own.reads),
    least: Math.min(site.least, own.least),
    most: Math.max(site.most, own.most),
    lowerBound: Math.min(site.lowerBound, own.lowerBound),
    upperBound: Math.max(site.upperBound, own.upperBound),
  };
}

/** Runs a script, and numbers the sites that it meets if it ends well. With `addsOnly`, known sites keep their figures. */
async function explore(learning: Learning, script: Script, addsOnly: boolean): Promise<Trace> {
  const { sites } = learning.grammar;
  const trace = await learning.run({ ...script, logs: true });
  if (trace.status !== 'valid') return trace;
  if (trace.sites.length > MOST_SITES) throw new Untraceable(`reads in more than ${MOST_SITES} places`);
  for (const [at, report] of trace.sites.entries())
    if (report.reads > 0 && !(addsOnly && sites[at])) sites[at] = merged(sites[at], report);
  learning.tracer.keys = sites.map(({ key }) => key);
  return trace;
}

export async function findSites(learning: Learning, inputs: string[]): Promise<void> {
  const traces: Trace[] = [];
  for (const input of inputs) {
    traces.push(await explore(learning, { commands: [], input }, false));
    if (traces.at(-1)!.status === 'stopped') throw new Untraceable('runs for too long');
  }
  const logged = (all: Trace[]): LoggedInput[] =>
    all.filter(({ status }) => status === 'valid').map((trace) => new LoggedInput(trace));
  learning.examples = logged(traces);
  if (traces.length > 0 && learning.examples.length === 0)
    throw new Untraceable(`reads in a way that can't be followed (${traces[0]!.message})`);

  // Blind draws reach the branches that no example takes.
  const blind: Trace[] = [];
  for (let seed = 0; seed < BLIND_DRAWS; seed++) {
    const script = { commands: [], seed, isLenient: true, mostReads: MOST_PROBE_READS / 10 };
    blind.push(await explore(learning, script, traces.length > 0));
    if (blind.at(-1)!.status === 'stopped') break;
  }
  learning.probes = traces.length > 0 ? learning.examples : logged(blind);
  if (learning.probes.length === 0)
    throw new Untraceable(`reads in a way that can't be followed (${blind[0]!.message})`);
}

export function replay(learning: Learning, tapes: string[][], isLenient: boolean, more: string[] = []): Promise<Trace> {
  const commands = [...learning.grammar.rules, ...tapeCommands(tapes), ...more];
  return learning.run({ commands, isLenient, logs: true, mostReads: MOST_PROBE_READS });
}

export function ownWords(learning: Learning, site: number): string[] {
  const sentinel = learning.grammar.sizes.find((size) => size.site === site)?.sentinel;
  const words = learning
    .textsOf(site)
    .filter((text) => text !== sentinel)
    .slice(0, MOST_WORDS);
  return words.length > 0 ? [withTexts(['words', site], words)] : [];
}

export function ownRange({ least, most }: Site, site: number): string {
  return command('range', site, least, most);
}

/** Keeps each value to such a part of its bounds that the sum of its list is within them too. */
export function share(site: number): string {
  return command('sum', site, false, false, NONE, 0);
}

async function isUnchecked(learning: Learning, site: number): Promise<boolean> {
  const example = learning.examples.find((input) => input.readsOf(site)[0]?.text);
  if (!example) return true;
  const tapes = example.tapes(learning.grammar.sites.length);
  tapes[site]![0] = FOREIGN_LETTER + tapes[site]![0]!.slice(1);
  return (await replay(learning, tapes, false)).status === 'valid';
}

/** A string's length is the value of an earlier site, where all examples agree on that. */
function lengthSiteOf({ probes, grammar }: Learning, site: number): number | undefined {
  const isLength = ({ kind }: Site, other: number): boolean =>
    other < site &&
    kind === 'integer' &&
    probes.every((input) => input.readsOf(site).every((read) => input.before(read, other)?.value === read.value));
  const { least, most, reads, choices } = grammar.sites[site]!;
  const found = grammar.sites.findLastIndex(isLength);
  return found >= 0 && reads > 0 && !choices && (least < most || most > 1) ? found : undefined;
}

/**
 * Keeps each site to what the examples show, where the validator says less than a statement would.
 * Returns the sites that can read only the examples' own texts.
 */
export async function describeSites(learning: Learning): Promise<number[]> {
  const { rules } = learning.grammar;
  for (const [at] of learning.sitesOf('real')) {
    const digits = Math.max(0, ...learning.textsOf(at).map((text) => text.split('.')[1]?.length ?? 0));
    rules.push(command('digits', at, digits));
    const site = learning.grammar.sites[at]!;
    const values = learning.textsOf(at).map((text) => Math.round(Number(text) * 10 ** digits));
    if (values.length > 0) [site.least, site.most] = [Math.min(...values), Math.max(...values)];
  }
  for (const site of learning.grammar.sites) site.isUnbounded ||= learning.guesses.names.includes(site.name);

  const worded: number[] = [];
  for (const [at, site] of learning.sitesOf('string')) {
    site.lengthSite = lengthSiteOf(learning, at);
    if (site.lengthSite !== undefined) rules.push(command('relation', at, site.lengthSite, 0, 1, 0));
    if (!site.hasOpenAlphabet) continue;
    const letters = [...new Set(learning.textsOf(at).join(''))].filter((letter) => /[ -~]/.test(letter));
    if (letters.length > 0) rules.push(withTexts(['alphabet', at], [letters.sort().join('')]));
    if (await isUnchecked(learning, at)) worded.push(at);
  }
  const unknown = worded.find((at) => learning.textsOf(at).length === 0 && learning.examples.length === 0);
  if (unknown !== undefined) throw new Untraceable("doesn't say what its text may hold");
  return worded;
}

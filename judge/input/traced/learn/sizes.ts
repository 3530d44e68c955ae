// Finds the sizes: a size is a site whose value changes how much is read after it.
import type { Site, Size } from '../grammar.ts';
import { LoggedInput } from '../logged-input.ts';
import { cellsIn, type Trace } from '../trace.ts';
import type { Learning } from './learning.ts';
import { replay } from './sites.ts';

const STEPS = [0, 1, 3];

/** A value that comes many times and has this few choices picks a kind of record, though some kinds are longer. */
const MOST_KINDS = 5;

/** Above this, a bound on other values is a coordinate or a weight, and no solution has an array of that length. */
const LARGEST_RANGE = 10_000_000;

const CASE_COUNT = /^(t|tc|tt|.*(test|case|data.?set).*)$/i;

/** Inputs that differ in one site's values alone, which rise from each to the next. */
async function varied(learning: Learning, site: number): Promise<Trace[]> {
  const { sites, sizes } = learning.grammar;
  const sentinel = sizes.find((size) => size.site === site)?.sentinel;
  const readsIn = (input: LoggedInput): ReturnType<LoggedInput['readsOf']> =>
    input.readsOf(site).filter(({ text }) => text !== sentinel);
  const roomIn = (input: LoggedInput): number =>
    Math.min(8, ...readsIn(input).map(({ lowerBound, upperBound }) => upperBound - lowerBound));
  // Of those with most room, one that reaches many sites shows the most.
  const reachOf = (input: LoggedInput): number => input.trace.sites.filter(({ reads }) => reads > 0).length;
  const [example] = learning.probes
    .filter((input) => readsIn(input).length > 0)
    .toSorted((a, b) => roomIn(b) - roomIn(a) || reachOf(b) - reachOf(a));
  if (!example || roomIn(example) === 0) return [];

  const traces: Trace[] = [];
  for (const step of STEPS) {
    const tapes = example.tapes(sites.length);
    tapes[site] = example.readsOf(site).map(({ text, value, lowerBound, upperBound }) => {
      const start = Math.max(lowerBound, Math.min(value, upperBound - STEPS.at(-1)!));
      return text === sentinel ? text : String(BigInt(start) + BigInt(step));
    });
    const trace = await replay(learning, tapes, true);
    if (trace.sites[site]?.most !== traces.at(-1)?.sites[site]?.most) traces.push(trace);
    // Most sites are no sizes, and the first step shows it.
    if (traces.length === 2 && risingSites(traces, 'cells').length + risingSites(traces, 'upperBound').length === 0)
      break;
  }
  return traces;
}

function risingSites(traces: Trace[], figure: 'cells' | 'upperBound'): number[] {
  const [first, last] = [traces[0]?.sites ?? [], traces.at(-1)?.sites ?? []];
  return [...first.keys()].filter(
    (at) => (last[at]?.[figure] ?? 0) > first[at]![figure] && (figure === 'cells' || first[at]!.reads > 0),
  );
}

function sizeAt({ grammar }: Learning, at: number, traces: Trace[]): Size | undefined {
  const { sites } = grammar;
  const { name, reads, upperBound, startsCases } = sites[at]!;
  const known = (others: number[]): number[] => others.filter((other) => other < sites.length && other !== at);
  const grows =
    traces.length > 1 && traces.every((trace, step) => step === 0 || cellsIn(trace) > cellsIn(traces[step - 1]!));
  if (grows && !(reads > 1 && upperBound <= MOST_KINDS)) {
    const isCaseCount = at === 0 && reads === 1 && (startsCases || CASE_COUNT.test(name));
    return { name, site: at, kind: 'count', governs: known(risingSites(traces, 'cells')), isCaseCount };
  }
  const bounded = known(risingSites(traces, 'upperBound')).filter((other) => sites[other]!.reads > reads);
  return bounded.length > 0 && upperBound <= LARGEST_RANGE ? { name, site: at, kind: 'range', governs: [] } : undefined;
}

/** Adds the counts and the ranges, and marks the labels. Returns the changed inputs that were read to their end. */
export async function findSizes(learning: Learning): Promise<LoggedInput[]> {
  const { sites, sizes } = learning.grammar;
  const changed: LoggedInput[] = [];
  for (const [at] of learning.sitesOf('integer')) {
    const traces = await varied(learning, at);
    const size = sizeAt(learning, at, traces);
    if (!size) continue;
    sizes.push({ ...size, isUnbounded: sites[at]!.isUnbounded });
    for (const other of risingSites(traces, 'upperBound'))
      if (sites[other]?.kind === 'integer')
        Object.assign(sites[other], { role: 'label', boundingSite: sites[other].boundingSite ?? at });
    changed.push(...traces.filter(({ status }) => status === 'valid').map((trace) => new LoggedInput(trace)));
  }
  return changed;
}

/** `fixed` are the sites whose strings are not drawn to a length. */
export function addLengths(learning: Learning, fixed: number[]): void {
  for (const [at, { name, choices, lowerBound, upperBound, lengthSite, isUnbounded }] of learning.sitesOf('string')) {
    if (choices || lengthSite !== undefined || fixed.includes(at) || upperBound <= Math.max(1, lowerBound)) continue;
    learning.grammar.sizes.push({ name, site: at, kind: 'length', governs: [], isUnbounded });
  }
}

/** Where nothing is counted, the time of a solution follows the numbers themselves. */
export function addNumbers({ grammar: { sites, sizes } }: Learning): void {
  const MOST_NUMBERS = 4;
  const isNumber = ({ kind, reads, lowerBound, upperBound }: Site): boolean =>
    kind === 'integer' && reads === 1 && upperBound > lowerBound;
  const numbers = [...sites.entries()].filter(([, site]) => isNumber(site));
  if (sizes.length > 0 || numbers.length > MOST_NUMBERS) return;
  for (const [site, { name, isUnbounded }] of numbers)
    sizes.push({ name, site, kind: 'number', governs: [], isUnbounded });
}

/** Gives each size a name of its own, as the validator has it and without an index. */
export function nameSizes({ grammar: { sites, sizes } }: Learning): void {
  const LONGEST_NAME = 24;
  sizes.sort((a, b) => a.site - b.site);
  const taken = new Set<string>();
  for (const size of sizes) {
    const given = sites[size.site]!.reads > 1 ? size.name.replace(/\[.*|[ _#]*(\d+|_[ij])$/, '') : size.name;
    const plain = given
      .trim()
      .replace(/[^\w]+/g, '_')
      .slice(0, LONGEST_NAME);
    const spelt = (suffix: string): string =>
      size.kind === 'length' ? `|${plain || 'text'}${suffix}|` : `${/^[a-z]/i.test(plain) ? plain : 'size'}${suffix}`;
    size.name = spelt('');
    for (let number = 2; taken.has(size.name); number++) size.name = spelt(`_${number}`);
    taken.add(size.name);
  }
}

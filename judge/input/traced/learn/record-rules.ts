// Rules on whole records: that they all differ, or that their pairs are the edges of a tree or a connected graph.
import type { Pair } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { command, NONE } from '../script.ts';
import type { Read } from '../trace.ts';
import type { Candidate } from './candidate.ts';
import type { Learning } from './learning.ts';

const MOST_FIELDS = 4;

function listsOf({ grammar }: Learning, input: LoggedInput, site: number): Read[][] {
  return input.listsOf(site, grammar.sites[site]!.count?.scope ?? NONE);
}

function* edgeRules(learning: Learning, pair: Pair): Generator<Candidate> {
  const { first, second } = pair;
  const graphsIn = (input: LoggedInput): [number, number][][] =>
    listsOf(learning, input, second).map((reads) =>
      reads.map((read) => [input.before(read, first)?.value ?? 0, read.value]),
    );
  const always = (test: (edges: [number, number][]) => boolean): boolean =>
    learning.examples.length > 0 && learning.examples.every((input) => graphsIn(input).every(test));
  const isDown = always((edges) => edges.every(([from, to]) => from <= to));
  const isUp = always((edges) => edges.every(([from, to]) => from >= to));
  const likeliest = isDown ? 'down' : isUp ? 'up' : 'any';
  for (const [at, order] of [...new Set(['any', likeliest, 'down', 'up'] as const)].entries()) {
    const edges = { order, isSimple: true, isRequired: true };
    yield { site: second, commands: [], pair: { first, second, edges }, cost: 6.5 + at / 10 };
  }
}

export function* recordRules(learning: Learning, site: number): Generator<Candidate> {
  const { sites, pairs } = learning.grammar;
  const pair = pairs.find(({ second }) => second === site);
  if (pair) yield* edgeRules(learning, pair);
  const areDistinct =
    (keyOf: (input: LoggedInput, read: Read) => string): Candidate['holds'] =>
    (input) =>
      listsOf(learning, input, site).every(
        (reads) => new Set(reads.map((read) => keyOf(input, read))).size === reads.length,
      );
  if (sites[site]!.kind === 'string') {
    yield { site, commands: [command('unique', site)], cost: 2, holds: areDistinct((_, { text }) => text) };
    return;
  }
  const earlier: number[] = [];
  for (let other = site - 1; other >= 0 && earlier.length < MOST_FIELDS - 1; other--) {
    if (sites[other]!.reads !== sites[site]!.reads || sites[other]!.reads < 2 || sites[other]!.kind === 'string') break;
    earlier.unshift(other);
    const fields = [...earlier];
    const all = [...fields, site];
    const differ = (input: LoggedInput): boolean =>
      input
        .readsOf(site)
        .every(
          (read) => new Set([read.text, ...fields.map((field) => input.before(read, field)?.text)]).size === all.length,
        );
    const apart = all.flatMap((later, at) => all.slice(0, at).map((field) => command('differs', later, field)));
    if (fields.length > 1) yield { site, commands: apart, cost: 1.5, holds: differ };
    const holds = areDistinct((input, read) =>
      [...fields.map((field) => input.before(read, field)?.text), read.text].join(),
    );
    yield { site, commands: [command('records', site, fields.length, ...fields)], cost: 2 - fields.length / 10, holds };
  }
}

// Rules on single values, and on how they compare with those read before them.
import { isSizeAt, type Site } from '../grammar.ts';
import type { LoggedInput } from '../logged-input.ts';
import { command, NONE, type Texture } from '../script.ts';
import { type Candidate, NARROWING } from './candidate.ts';
import type { Learning } from './learning.ts';
import { MOST_KEYWORDS, ownRange, ownWords, share } from './sites.ts';

const NEAREST_SITES = 5;
const FIXED_TEXTURES: Texture[] = ['sparse', 'dense', 'counter', 'smallest', 'largest', 'ascending', 'descending'];

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestDivisor(b, a % b);
}

/** The earlier sites that a value may be compared with: its neighbours, the sizes and the parameters. */
export function comparedWith({ grammar: { sites, sizes } }: Learning, site: number): number[] {
  const isGlobal = (other: number): boolean =>
    sites[other]!.role === 'parameter' || sizes.some((size) => size.site === other);
  return [...sites.keys()]
    .filter(
      (other) => other < site && sites[other]!.kind !== 'end' && (site - other <= NEAREST_SITES || isGlobal(other)),
    )
    .reverse();
}

function* relationsTo(learning: Learning, site: number, other: number): Generator<Candidate> {
  const { sites } = learning.grammar;
  const rule = (
    cost: number,
    commands: string[],
    test: (value: number, to: number, at: LoggedInput, turn: number) => boolean,
  ): Candidate => ({
    site,
    commands,
    cost,
    holds: (input) =>
      input.readsOf(site).every((read) => {
        const to = input.before(read, other);
        return !to || isSentinel(learning, input, read.turn) || test(read.value, to.value, input, read.turn);
      }),
  });
  const isString = sites[site]!.kind === 'string';
  if (!isString) yield rule(1, [command('differs', site, other)], (value, to) => value !== to);
  for (const side of [1, -1]) {
    for (const gap of [-1, 0, 1]) {
      const room = gap > 0 && sites[other]!.kind !== 'string' ? [command('inset', other, side < 0, side > 0)] : [];
      const relation = command('relation', site, other, side, 1, side * gap);
      const test = (value: number, to: number): boolean => side * (value - to) >= gap;
      yield rule(3 + gap, [relation], test);
      if (room.length > 0) yield rule(4.5, [relation, ...room], test);
    }
  }
  for (const [factor, offset] of [
    [1, 0],
    [1, -1],
    [1, 1],
    [2, 0],
    [2, -1],
    [2, 1],
    [2, -2],
    [3, 0],
  ] as const) {
    const equal = rule(
      8,
      [command('relation', site, other, 0, factor, offset)],
      (value, to) => value === factor * to + offset,
    );
    yield { ...equal, fixesLength: true };
  }
  for (const total of isString ? [] : [NONE, ...comparedWith(learning, other)]) {
    const constant = total === NONE ? sites[site]!.upperBound : 0;
    for (const offset of [constant + 1, constant]) {
      const test = (value: number, to: number, input: LoggedInput, turn: number): boolean =>
        value + to <= (input.before(input.trace.reads[turn]!, total)?.value ?? 0) + offset;
      const room = total === NONE ? [] : [command('relation', other, total, -1, 1, offset - sites[site]!.lowerBound)];
      yield rule(7, [command('fits', site, other, total, offset), ...room], test);
    }
  }
}

/** The line that ends a loop obeys none of the rules of its rounds. */
export function isSentinel({ grammar }: Learning, input: LoggedInput, turn: number): boolean {
  const read = input.trace.reads[turn]!;
  return grammar.sizes.some(({ site, sentinel }) => {
    const leader = sentinel === undefined ? undefined : site === read.site ? read : input.before(read, site);
    return leader?.line === read.line && leader.text === sentinel;
  });
}

function* rulesOfNumbers(learning: Learning, at: number, site: Site): Generator<Candidate> {
  const rule = (cost: number, commands: string[], test: (value: number) => boolean): Candidate => ({
    site: at,
    commands,
    cost,
    fixesLength: site.least === site.most,
    holds: (input) => input.readsOf(at).every(({ value, turn }) => test(value) || isSentinel(learning, input, turn)),
  });
  const values = learning.examples.flatMap((input) =>
    input.readsOf(at).flatMap(({ value, turn }) => (isSentinel(learning, input, turn) ? [] : value)),
  );
  for (const avoided of new Set([0, 1, site.lowerBound, site.upperBound]))
    yield rule(1, [command('avoid', at, avoided)], (value) => value !== avoided);
  const [first = 0] = values;
  const common = values.reduce((divisor, value) => greatestDivisor(divisor, value - first), 0);
  for (const step of new Set([2, 3, 4, 5, 10, common].filter((one) => one > 1 && one <= 1000)))
    yield rule(5 + step / 1000, [command('step', at, step, first)], (value) => (value - first) % step === 0);
  // A check may hold the bounds that the read doesn't.
  for (const least of [0, 1, 2])
    yield rule(2 + least / 10, [command('range', at, least, site.upperBound)], (value) => value >= least);
  if (site.role === 'value' && site.kind === 'integer' && !isSizeAt(learning.grammar, at))
    yield { site: at, commands: [share(at)], cost: NARROWING };
  if (values.length === 0) return;
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const isConstant = least === most && site.kind === 'string';
  const own = rule(
    isConstant ? 9 : NARROWING + 2,
    [ownRange({ ...site, least, most }, at)],
    (value) => value >= least && value <= most,
  );
  if (isConstant || !isSizeAt(learning.grammar, at)) yield own;
}

function* rulesOfTexts(learning: Learning, at: number, site: Site): Generator<Candidate> {
  const texts = new Set(learning.textsOf(at));
  const reads = learning.examples.reduce((sum, input) => sum + input.readsOf(at).length, 0);
  const isSize = isSizeAt(learning.grammar, at);
  const areKeywords = site.kind === 'string' && texts.size <= Math.min(MOST_KEYWORDS, reads / 3);
  const isOwn = (input: LoggedInput): boolean => input.readsOf(at).every(({ text }) => texts.has(text));
  if (texts.size > 0 && !isSize) {
    const commands = ownWords(learning, at);
    yield { site: at, commands, cost: areKeywords ? 9 : NARROWING + 4, fixesLength: true, holds: isOwn };
  }
  for (const source of comparedWith(learning, at).filter(
    (other) => learning.grammar.sites[other]!.kind === site.kind,
  )) {
    const holds = (input: LoggedInput): boolean => {
      const known = new Set(input.readsOf(source).map(({ text }) => text));
      return input.readsOf(at).every(({ text }) => known.has(text));
    };
    const isApart = (input: LoggedInput): boolean => {
      const known = new Set(input.readsOf(source).map(({ text }) => text));
      return !input.readsOf(at).some(({ text }) => known.has(text));
    };
    if (!isSize && site.kind === 'integer' && learning.grammar.sites[source]!.reads > 1)
      yield { site: at, commands: [command('apart', at, source)], cost: 3, holds: isApart };
    if (!isSize) yield { site: at, commands: [command('among', at, source)], cost: 10, fixesLength: true, holds };
  }
  for (const texture of isSize ? [] : FIXED_TEXTURES) {
    const commands = [command(site.kind === 'string' ? 'text' : 'texture', at, texture)];
    yield { site: at, commands, cost: NARROWING + 3 };
  }
}

export function* valueRules(learning: Learning, at: number): Generator<Candidate> {
  const site = learning.grammar.sites[at]!;
  yield* rulesOfNumbers(learning, at, site);
  yield* rulesOfTexts(learning, at, site);
  for (const other of comparedWith(learning, at)) yield* relationsTo(learning, at, other);
}

// A statement may promise what its validator doesn't check, such as that the parents form a tree. The problem's own
// inputs keep such a promise, so a rule is taken on if all of them obey it and draws of the same sizes often don't.
import { isSuccessor } from '../features.ts';
import { type Pair, sizesIn } from '../grammar.ts';
import { LoggedInput } from '../logged-input.ts';
import { command } from '../script.ts';
import { drawCommands, styleOf } from '../style.ts';
import type { Read } from '../trace.ts';
import type { Candidate } from './candidate.ts';
import type { Learning } from './learning.ts';

type Promised = Candidate & Required<Pick<Candidate, 'holds'>>;

const DRAWS = 24;
const MOST_READS = 3000;

/** The examples would all obey a rule by chance less often than this. */
const BY_CHANCE = 0.001;

/** The rules on the structure of a list, as opposed to those that a generator may keep to for its own ease. */
const STRUCTURAL = /^(letters \d+ )?(distinct|records|not-index|symmetric|diagonal|balanced|sorted)\b/;

function isForest(list: Read[], first: number): boolean {
  return list.every((_, start) => {
    let at = start;
    for (let steps = 0; steps <= list.length && list[at]; steps++) at = list[at]!.value - first;
    return !list[at];
  });
}

function forestRule({ grammar, examples }: Learning, site: number): Promised[] {
  const listsOf = (input: LoggedInput): Read[][] => input.listsOf(site, grammar.sites[site]!.count!.scope);
  const [list] = examples.flatMap(listsOf);
  if (!list) return [];
  const first = list[0]!.upperBound - list.length + 1;
  const holds = (input: LoggedInput): boolean => listsOf(input).every((one) => isForest(one, first));
  return first >= 0 && first <= 2 ? [{ site, commands: [command('earlier', site, first)], cost: 0, holds }] : [];
}

function connectedRule({ grammar }: Learning, pair: Pair): Promised {
  const { first, second } = pair;
  const isConnected = (input: LoggedInput, ends: Read[]): boolean => {
    const parents = new Map<number, number>();
    const rootOf = (vertex: number): number => (parents.has(vertex) ? rootOf(parents.get(vertex)!) : vertex);
    for (const end of ends) {
      const [one, other] = [rootOf(input.before(end, first)!.value), rootOf(end.value)];
      if (one !== other) parents.set(one, other);
    }
    return parents.size === ends[0]!.upperBound - ends[0]!.lowerBound;
  };
  const holds = (input: LoggedInput): boolean =>
    input.listsOf(second, grammar.sites[second]!.count?.scope ?? first).every((ends) => isConnected(input, ends));
  const edges = { order: 'any', isSimple: true, isRequired: true } as const;
  return { site: second, commands: [], pair: { first, second, edges }, cost: 0, holds };
}

function promisesAt(learning: Learning, site: number, candidates: Candidate[]): Promised[] {
  const pair = learning.grammar.pairs.find(({ second }) => second === site);
  const isOfPair = (rule: string): boolean =>
    rule === command('differs', site, pair!.first) || rule === command('relation', site, pair!.first, 1, 1, 0);
  const isPromise = (rule: Candidate): rule is Promised =>
    rule.holds !== undefined &&
    rule.commands.length === 1 &&
    (STRUCTURAL.test(rule.commands[0]!) || (!!pair && isOfPair(rule.commands[0]!)));
  return [
    ...(isSuccessor(learning.grammar, site) ? forestRule(learning, site) : []),
    ...(pair?.edges && !pair.edges.isRequired ? [connectedRule(learning, pair)] : []),
    ...candidates.filter(isPromise),
  ];
}

/** `candidatesAt` gives the rules that all examples obey. `adopt` adds one to the grammar. */
export async function keepPromises(
  learning: Learning,
  candidatesAt: (site: number) => Candidate[],
  adopt: (rule: Candidate) => void,
): Promise<void> {
  const { grammar } = learning;
  const examples = learning.examples.filter(({ trace }) => trace.reads.length <= MOST_READS);
  const drawLike = async (): Promise<LoggedInput[]> => {
    const runs = examples.slice(-DRAWS).map(({ trace }, seed) => {
      const commands = drawCommands(grammar, sizesIn(grammar, trace), styleOf('uniform'));
      return learning.run({ commands, seed, logs: true, mostReads: 2 * MOST_READS });
    });
    return (await Promise.all(runs)).flatMap((trace) => (trace.status === 'valid' ? [new LoggedInput(trace)] : []));
  };
  let drawn = await drawLike();
  for (const site of grammar.sites.keys()) {
    for (const rule of promisesAt(learning, site, candidatesAt(site))) {
      const isByChance = ((drawn.filter(rule.holds).length + 1) / (drawn.length + 1)) ** examples.length > BY_CHANCE;
      if (drawn.length === 0 || isByChance || learning.hasSpent() || !examples.every(rule.holds)) continue;
      const before = { rules: grammar.rules, pairs: grammar.pairs };
      adopt(rule);
      const kept = await drawLike();
      // The rule may stand in the way of one that the validator does check.
      if (2 * kept.length < drawn.length) Object.assign(grammar, before);
      else drawn = kept;
    }
  }
}

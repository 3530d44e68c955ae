// Learns what a validator's checks ask for. A rule is worth a try if every example obeys it and a refused draw
// doesn't, and it is kept if such draws then get past the check.
import { Random } from '../../../../generators/index.ts';
import type { Sizes } from '../../model.ts';
import type { Pattern } from '../../patterns.ts';
import { type Grammar, isSizeAt, sizesIn } from '../grammar.ts';
import { LoggedInput } from '../logged-input.ts';
import { drawCommands, styleOf } from '../style.ts';
import { cellsIn, type Trace } from '../trace.ts';
import { type Candidate, NARROWING } from './candidate.ts';
import { fallbacksOf } from './fallbacks.ts';
import type { Learning } from './learning.ts';
import { listRules } from './list-rules.ts';
import { keepPromises } from './promises.ts';
import { recordRules } from './record-rules.ts';
import { valueRules } from './value-rules.ts';

interface Trial {
  sizes: Sizes;
  pattern: Pattern;
  seed: number;
}

interface Refusal {
  trial: Trial;
  trace: Trace;
}

/** The rules that a search may use, and the share of the budget that it ends at. */
interface Stage {
  mostCost: number;
  share: number;
}

const STAGES = {
  rules: { mostCost: NARROWING, share: 0.4 },
  fallback: { mostCost: Number.POSITIVE_INFINITY, share: 0.7 },
} satisfies Record<string, Stage>;

const MOST_RULES = 24;
const MOST_TRIED = 60;
const JUDGED_BY = 4;
const SUSPECTED_SITES = 24;
const OTHER_SEEDS = 1000;
/** What it is worth that a draw gets further, or past its check. One that is valid counts 1. */
const [GETS_FURTHER, PASSES_CHECK] = [0.3, 0.9];
const LEAST_GAIN = 0.3;
const MOST_READS = 6000;
const PATTERNS: Pattern[] = [
  'uniform',
  'equal',
  'largest',
  'uniform',
  'smallest',
  'descending',
  'few',
  'least',
  'ascending',
];

/** Small draws in several patterns: at the examples' sizes, which are sure to be possible, and at others. */
function trialsFor({ grammar, probes }: Learning): Trial[] {
  const random = new Random('trials');
  const own = probes
    .filter(({ trace }) => trace.reads.length <= MOST_READS / 2)
    .toSorted((a, b) => cellsIn(b.trace) - cellsIn(a.trace))
    .map(({ trace }) => sizesIn(grammar, trace));
  const others = (wish: () => number, bounded?: number): Sizes =>
    Object.fromEntries(
      grammar.sizes.map(({ name, site, isCaseCount }) => [
        name,
        isCaseCount ? 2 : (grammar.sites[site]!.boundingSite !== undefined && bounded) || wish(),
      ]),
    );
  const all = [
    ...[0, 0, 0, 1, 2, 3, own.length >> 1, own.length >> 1, 0].map(
      (at) => own[Math.min(at, own.length - 1)] ?? others(() => 5),
    ),
    ...[12, 12, 31, 31].map((size) => others(() => size)),
    ...[6, 12].map((size) => others(() => size, 100)),
    ...Array.from({ length: 5 }, () => others(() => random.int(2, 15))),
  ];
  return all.map((sizes, seed) => ({
    sizes,
    pattern: seed > 10 ? 'uniform' : PATTERNS[seed % PATTERNS.length]!,
    seed,
  }));
}

function withRule(grammar: Grammar, { commands, pair }: Pick<Candidate, 'commands' | 'pair'>): Grammar {
  const pairs = grammar.pairs.map((one) => (one.first === pair?.first ? pair : one));
  return { ...grammar, pairs, rules: [...grammar.rules, ...commands] };
}

class RuleSearch {
  readonly chosen: Candidate[] = [];
  /** The checks that no rule gets past. */
  readonly unsolved = new Set<string>();
  grammar: Grammar;
  readonly #stage: Stage;
  readonly #start: Grammar;
  readonly #learning: Learning;
  readonly #candidates: (site: number) => Candidate[];

  constructor(learning: Learning, candidates: (site: number) => Candidate[], stage: Stage) {
    this.#stage = stage;
    this.#learning = learning;
    this.#candidates = candidates;
    this.#start = { ...learning.grammar };
    this.grammar = this.#start;
  }

  async run(trials: Trial[]): Promise<void> {
    let refusals = await this.#refusalsOf(trials);
    while (this.chosen.length < MOST_RULES && !this.#learning.hasSpent(this.#stage.share)) {
      const open = refusals.filter(({ trace }) => !this.unsolved.has(trace.check));
      const countOf = (check: string): number => open.filter(({ trace }) => trace.check === check).length;
      const [commonest] = open.map(({ trace }) => trace.check).sort((a, b) => countOf(b) - countOf(a));
      if (commonest === undefined) break;
      const alike = open.filter(({ trace }) => trace.check === commonest);
      const passing = trials.filter((trial) => !refusals.some((refusal) => refusal.trial === trial));
      const rule = await this.#bestRuleFor(await this.#enoughLike(alike), passing.slice(0, 2));
      if (!rule) {
        this.unsolved.add(commonest);
        continue;
      }
      this.chosen.push(rule);
      this.grammar = withRule(this.grammar, rule);
      refusals = await this.#refusalsOf(trials);
    }
    for (const { trace } of refusals) this.unsolved.add(trace.check);
    await this.#prune(trials, refusals);
  }

  /** A later rule may do all that an earlier one did. */
  async #prune(trials: Trial[], refusals: Refusal[]): Promise<void> {
    const isNoWorse = ({ status, check }: Trace, trial: Trial): boolean =>
      status !== 'refused' || refusals.some((refusal) => refusal.trial === trial && refusal.trace.check === check);
    for (const rule of this.chosen.slice(0, -1)) {
      if (this.#learning.hasSpent(this.#stage.share)) return;
      const without = this.chosen.filter((other) => other !== rule).reduce(withRule, this.#start);
      const traces = await Promise.all(trials.map((trial) => this.#draw(without, trial, false)));
      if (!traces.every((trace, at) => isNoWorse(trace, trials[at]!))) continue;
      this.chosen.splice(this.chosen.indexOf(rule), 1);
      this.grammar = without;
    }
  }

  /** A rule that is judged by one draw may help it by chance, so the same trials are drawn with other seeds. */
  async #enoughLike(alike: Refusal[]): Promise<Refusal[]> {
    if (alike.length >= JUDGED_BY) return alike.slice(0, JUDGED_BY);
    const again = Array.from({ length: 2 * JUDGED_BY }, (_, at) => ({
      ...alike[at % alike.length]!.trial,
      seed: OTHER_SEEDS + at,
    }));
    const more = (await this.#refusalsOf(again)).filter(({ trace }) => trace.check === alike[0]!.trace.check);
    return [...alike, ...more].slice(0, JUDGED_BY);
  }

  #draw(grammar: Grammar, { sizes, pattern, seed }: Trial, logs: boolean): Promise<Trace> {
    const commands = drawCommands(grammar, sizes, styleOf(pattern));
    return this.#learning.run({ commands, seed, logs, mostReads: MOST_READS });
  }

  async #refusalsOf(trials: Trial[]): Promise<Refusal[]> {
    const traces = await Promise.all(trials.map((trial) => this.#draw(this.grammar, trial, true)));
    return trials.map((trial, at) => ({ trial, trace: traces[at]! })).filter(({ trace }) => trace.status === 'refused');
  }

  /** The rules that the most of these draws break come first, and then the cheapest. */
  #suspectsFor(refusals: Refusal[]): Candidate[] {
    const inputs = refusals.map(({ trace }) => new LoggedInput(trace));
    const known = this.grammar.sites.length;
    const lastTurnOf = (site: number): number => refusals[0]!.trace.sites[site]!.lastTurn;
    const sites = [...new Set(refusals.flatMap(({ trace }) => trace.reads.map(({ site }) => site)))]
      .filter((site) => site < known)
      .sort((a, b) => lastTurnOf(b) - lastTurnOf(a))
      .slice(0, SUSPECTED_SITES);
    return sites
      .flatMap((site, age) => this.#candidates(site).map((rule) => ({ rule, age })))
      .filter(({ rule }) => rule.cost < this.#stage.mostCost && !this.chosen.includes(rule))
      .map((one) => ({ ...one, broken: inputs.filter((input) => !one.rule.holds?.(input)).length }))
      .filter(({ broken }) => broken > 0)
      .sort((a, b) => b.broken - a.broken || a.rule.cost + a.age / 2 - b.rule.cost - b.age / 2)
      .slice(0, MOST_TRIED)
      .map(({ rule }) => rule);
  }

  /** A rule has to help these draws, and to spoil none that passed. */
  async #bestRuleFor(refusals: Refusal[], passing: Trial[]): Promise<Candidate | undefined> {
    let best: { rule: Candidate; gain: number } | undefined;
    for (const rule of this.#suspectsFor(refusals)) {
      if (this.#learning.hasSpent(this.#stage.share)) break;
      const grammar = withRule(this.grammar, rule);
      const gainOn = async ({ trial, trace }: Refusal): Promise<number> => {
        const { status, check, steps } = await this.#draw(grammar, trial, false);
        if (status === 'valid') return 1;
        if (status !== 'refused' || steps <= trace.steps) return 0;
        return check === trace.check ? GETS_FURTHER : PASSES_CHECK;
      };
      // Most rules help no draw, and two are enough to show it.
      const gains = await Promise.all(refusals.slice(0, 2).map(gainOn));
      if (gains.every((one) => one === 0)) continue;
      gains.push(...(await Promise.all(refusals.slice(2).map(gainOn))));
      const gain = gains.reduce((sum, one) => sum + one, 0) / refusals.length;
      const isClear = gains.every((one) => one >= PASSES_CHECK);
      // Other sizes give other draws, of which some pass by chance.
      const mayBePartial = rule.holds && !isSizeAt(grammar, rule.site);
      if (!isClear && (!mayBePartial || gain < LEAST_GAIN || gain <= (best?.gain ?? 0))) continue;
      const others = await Promise.all(passing.map((trial) => this.#draw(grammar, trial, false)));
      if (others.some(({ status }) => status === 'refused')) continue;
      best = { rule, gain };
      if (isClear) break;
    }
    return best?.rule;
  }
}

/** A pair that is drawn as edges for a pattern has to obey the rules that were learned of its two ends. */
function withEdgeSettings({ pairs, rules }: Grammar): Grammar['pairs'] {
  return pairs.map((pair) => {
    const { first, second, edges } = pair;
    const has = (start: string): boolean => rules.some((rule) => rule.startsWith(start));
    const order = has(`relation ${second} ${first} 1 `)
      ? 'down'
      : has(`relation ${second} ${first} -1 `)
        ? 'up'
        : edges?.order;
    return edges
      ? { ...pair, edges: { ...edges, order: order!, isSimple: edges.isSimple || has(`records ${second} `) } }
      : pair;
  });
}

interface LearnedRules {
  /** The sites whose lengths the rules fix. */
  fixed: number[];
  /** The checks that still fail. */
  unsolved: Set<string>;
  /** The grammar's parts as they would be with only the rules that the validator checks. */
  checked: Pick<Grammar, 'rules' | 'pairs'>;
}

/** Adds the rules and the fallbacks. */
export async function learnRules(learning: Learning): Promise<LearnedRules> {
  const { grammar, examples } = learning;
  const known: Candidate[][] = [];
  const candidatesAt = (site: number): Candidate[] => {
    const all = (): Candidate[] => [
      ...valueRules(learning, site),
      ...listRules(learning, site),
      ...recordRules(learning, site),
    ];
    known[site] ??=
      grammar.sites[site]!.kind === 'end'
        ? []
        : all().filter((rule) => examples.every((input) => rule.holds?.(input) ?? true));
    return known[site];
  };
  const trials = trialsFor(learning);
  const search = new RuleSearch(learning, candidatesAt, STAGES.rules);
  await search.run(trials);
  Object.assign(grammar, { rules: search.grammar.rules, pairs: search.grammar.pairs });
  await keepPromises(learning, candidatesAt, (rule) => Object.assign(grammar, withRule(grammar, rule)));
  grammar.pairs = withEdgeSettings(grammar);

  const narrowing = new RuleSearch(learning, candidatesAt, STAGES.fallback);
  await narrowing.run(trials.filter(({ pattern }) => pattern === 'uniform'));
  grammar.pairs = narrowing.grammar.pairs;
  grammar.fallbacks = fallbacksOf(
    learning,
    narrowing.chosen.flatMap(({ commands }) => commands),
  );
  const fixed = search.chosen.flatMap(({ site, fixesLength }) => (fixesLength ? site : []));
  return {
    fixed,
    unsolved: narrowing.unsolved,
    checked: { rules: search.grammar.rules, pairs: withEdgeSettings(search.grammar) },
  };
}

// Finds how small and how large the sizes can be. A bound may stand in a read, or only in a check, as N × M ≤ 10^6 does.
import type { Sizes } from '../../model.ts';
import { draw } from '../draw.ts';
import { cellsAt, cellsBySite, type Size, type SizeLimits, sizesIn } from '../grammar.ts';
import { command, ENDLESS, NONE } from '../script.ts';
import { drawCommands, styleOf } from '../style.ts';
import { LARGEST_INPUT, type Trace } from '../trace.ts';
import { type Learning, Untraceable } from './learning.ts';
import { ownRange } from './sites.ts';

/** Statements seldom bound the sum over all cases, and judges' tests seldom had every case at its largest. */
const MOST_CELLS_OF_CASES = 1_000_000;
const THIN = 2;
const MOST_THINNEST = 4;
const LEAST_SHARED_BOUND = 10_000;

const ROUND_NUMBERS = Array.from({ length: 19 }, (_, power) =>
  [1, 1.5, 2, 2.5, 3, 4, 5, 8].map((digit) => digit * 10 ** power),
)
  .flat()
  .filter(Number.isInteger);

interface Reach {
  /** What was asked for. The validator's bounds may have given less. */
  wishes: Sizes;
  sizes: Sizes;
}

/** The highest of these sorted values for which `works` holds, if it holds for those below and not for those above. */
async function highest(count: number, works: (at: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [-1, count];
  while (high - low > 1) {
    const middle = low + Math.floor((high - low) / 2);
    if (await works(middle)) low = middle;
    else high = middle;
  }
  return low;
}

class LimitSearch {
  /** What kept a size below its wish, unless that was a bound of the problem. */
  readonly obstacles = new Map<string, string>();
  readonly #learning: Learning;
  readonly #unsolved: Set<string>;
  readonly #known = new Map<string, Trace | undefined>();
  #refusal: Trace | undefined;

  constructor(learning: Learning, unsolved: Set<string>) {
    this.#learning = learning;
    this.#unsolved = unsolved;
  }

  get lastMessage(): string {
    return this.#refusal?.message ?? '';
  }

  /** Undefined unless a valid input comes of these wishes. */
  async reach(wishes: Sizes): Promise<Reach | undefined> {
    const key = JSON.stringify(wishes);
    if (!this.#known.has(key)) this.#known.set(key, this.#fits(wishes) ? await this.#draw(wishes) : undefined);
    const trace = this.#known.get(key);
    if (trace?.status === 'valid') return { wishes, sizes: sizesIn(this.#learning.grammar, trace) };
    this.#refusal = trace;
    return undefined;
  }

  /** Raises the named sizes together, as far towards `goal` as they go. */
  async grow(start: Reach, names: string[], goal: Sizes): Promise<Reach> {
    const capped = (cap: number): Sizes => ({
      ...start.wishes,
      ...Object.fromEntries(names.map((name) => [name, Math.max(start.wishes[name]!, Math.min(cap, goal[name]!))])),
    });
    const top = Math.max(0, ...names.map((name) => goal[name]!));
    const whole = await this.reach(capped(top));
    if (whole) return whole;
    let best = start;
    const works = async (cap: number): Promise<boolean> => {
      const reach = this.#learning.isSpent ? undefined : await this.reach(capped(cap));
      best = reach ?? best;
      return reach !== undefined;
    };
    const bottom = Math.min(...names.map((name) => start.wishes[name]!));
    const steps = ROUND_NUMBERS.filter((number) => number > bottom && number < top);
    const at = await highest(steps.length, (step) => works(steps[step]!));
    const [round, above] = [steps[at] ?? bottom, steps[at + 1] ?? top];
    const isFull = !this.#fits(capped(above)) || this.#known.get(JSON.stringify(capped(above)))?.status !== 'refused';
    const isRound = isFull || !(await works(round + 1));
    if (!isRound && above < 2 ** 53) await highest(above - round - 2, (step) => works(round + 2 + step));

    const isBound =
      !isFull &&
      !this.#learning.isSpent &&
      (!this.#unsolved.has(this.#refusal?.check ?? '') || (isRound && round >= 100));
    const obstacle = isFull
      ? 'a larger input would be too long to make'
      : `no larger input was found that passes "${this.lastMessage}"`;
    for (const name of names) if (!isBound && best.wishes[name]! < goal[name]!) this.obstacles.set(name, obstacle);
    return best;
  }

  #fits(wishes: Sizes): boolean {
    const { grammar } = this.#learning;
    const widthOf = (site: number): number => {
      const { kind, lowerBound, upperBound, role } = grammar.sites[site]!;
      return kind === 'string' ? 1 : role === 'label' ? 7 : Math.log10(Math.max(10, -lowerBound, upperBound)) + 1;
    };
    const bytes = cellsBySite(grammar, wishes).reduce((sum, cells, site) => sum + cells * widthOf(site), 0);
    const cases = grammar.sizes.find(({ isCaseCount }) => isCaseCount);
    const isOneList = !cases || grammar.sizes.length === 1 || wishes[cases.name]! <= 1;
    return (
      cellsAt(grammar, wishes) <= (isOneList ? LARGEST_INPUT.cells : MOST_CELLS_OF_CASES * 1.1) &&
      bytes <= LARGEST_INPUT.bytes
    );
  }

  async #draw(wishes: Sizes): Promise<Trace> {
    const { grammar } = this.#learning;
    const trace = await draw(this.#learning, grammar, wishes, styleOf('uniform'), {});
    // A check that few draws pass may still pass in another pattern.
    return trace.status === 'refused'
      ? draw(this.#learning, { ...grammar, fallbacks: [] }, wishes, styleOf('least'), {}).then((least) =>
          least.status === 'valid' ? least : trace,
        )
      : trace;
  }
}

/** Bounds on a sum show only in large inputs, where values have to be smaller than their own bounds allow. */
function addFallbacks({ grammar, examples }: Learning): void {
  const [learned = []] = grammar.fallbacks;
  const wide = [...grammar.sites.entries()].filter(
    ([at, { kind, role, upperBound, reads }]) =>
      kind === 'integer' &&
      role === 'value' &&
      reads > 1 &&
      upperBound >= LEAST_SHARED_BOUND &&
      !grammar.sizes.some(({ site }) => site === at),
  );
  if (wide.length === 0) return;
  grammar.fallbacks.push([...learned, ...wide.map(([at]) => command('sum', at, false, false, NONE, 0))]);
  if (examples.length > 0) grammar.fallbacks.push([...learned, ...wide.map(([at, site]) => ownRange(site, at))]);
}

/** The bound in a size's own read, with the sizes before it at theirs. */
async function statedBound(learning: Learning, size: Size, earlier: Sizes, small: Sizes): Promise<number> {
  const { grammar } = learning;
  if (size.kind === 'loop' || grammar.sites[size.site]!.upperBound >= 2 ** 31 - 1)
    return size.kind === 'number' ? grammar.sites[size.site]!.upperBound : LARGEST_INPUT.cells;
  const boundWith = async (others: Sizes): Promise<number | undefined> => {
    const commands = drawCommands(grammar, { ...small, ...others, [size.name]: 0 }, styleOf('largest'));
    const { sites } = await learning.run({ commands, isLenient: true, mostReads: 2000 });
    return sites[size.site]?.reads ? sites[size.site]!.upperBound : undefined;
  };
  const own = grammar.sites[size.site]!;
  const stated = own.role === 'label' || own.kind === 'string' ? undefined : await boundWith({});
  // One that a long list comes before is out of a short run's reach, and is taken to be bounded as a pair of those sizes is.
  const found =
    (await boundWith(earlier)) ??
    stated ??
    (own.kind === 'string' ? own.upperBound : Math.max(own.upperBound, ...Object.values(earlier)));
  return Math.min(ENDLESS, found);
}

export async function findLimits(learning: Learning, unsolved: Set<string>): Promise<SizeLimits> {
  const { grammar, probes } = learning;
  addFallbacks(learning);
  const search = new LimitSearch(learning, unsolved);
  const all = (size: (one: Size) => number): Sizes =>
    Object.fromEntries(grammar.sizes.map((one) => [one.name, size(one)]));
  const own = probes
    .map(({ trace }) => sizesIn(grammar, trace))
    .sort((a, b) => cellsAt(grammar, a) - cellsAt(grammar, b));
  const ownMost = all(({ name }) => Math.max(1, ...own.map((sizes) => sizes[name]!)));
  const firstThatWorks = async (candidates: Sizes[]): Promise<Reach | undefined> => {
    for (const wishes of candidates) {
      const reach = await search.reach(wishes);
      if (reach) return reach;
    }
    return undefined;
  };
  // Many validators allow a count of 0 where the statement is silent.
  const least = all(({ site, kind }) =>
    kind === 'loop'
      ? 1
      : Math.min(
          1,
          Math.max(
            grammar.sites[site]!.lowerBound,
            own.length > 0
              ? Math.min(
                  ...own.map(
                    (sizes) => sizes[grammar.sizes.find((size) => size.site === site && size.kind === kind)!.name]!,
                  ),
                )
              : 1,
          ),
        ),
  );
  const smallest = await firstThatWorks([
    least,
    ...[2, 3, 4].map((size) => all(({ isCaseCount }) => (isCaseCount ? 1 : size))),
    ...own.slice(0, 8),
  ]);
  if (!smallest) throw new Untraceable(`refuses every input that was drawn (${search.lastMessage})`);

  const goal: Sizes = {};
  for (const size of grammar.sizes)
    goal[size.name] = size.isUnbounded ? ownMost[size.name]! : await statedBound(learning, size, goal, smallest.sizes);
  const inner = grammar.sizes.filter(({ isCaseCount }) => !isCaseCount).map(({ name }) => name);
  const cases = grammar.sizes.filter(({ isCaseCount }) => isCaseCount).map(({ name }) => name);
  const start = { wishes: smallest.sizes, sizes: smallest.sizes };

  let largest = await search.reach(goal);
  const areAllAtOnce = largest !== undefined;
  if (!largest) {
    largest = await search.grow(start, inner, goal);
    for (const name of [...(inner.length > 1 ? inner : []), ...cases])
      if (largest.wishes[name]! < goal[name]!) largest = await search.grow(largest, [name], goal);
  }
  const obstacle = inner.map((name) => search.obstacles.get(name)).find(Boolean);

  const upperBounds = all(({ name }) =>
    areAllAtOnce || largest.wishes[name]! >= goal[name]! ? largest.sizes[name]! : goal[name]!,
  );
  const thinnest: Sizes[] = [];
  const low =
    (await search.reach(all(({ name, isCaseCount }) => Math.max(smallest.sizes[name]!, isCaseCount ? 1 : THIN)))) ??
    start;
  for (const { name } of grammar.sizes.length > 1 ? grammar.sizes.slice(0, MOST_THINNEST) : []) {
    search.obstacles.delete(name);
    const isPossible = areAllAtOnce || largest.wishes[name]! >= goal[name]!;
    const thin = isPossible
      ? { sizes: { ...low.sizes, [name]: largest.sizes[name]! } }
      : await search.grow(low, [name], goal);
    thinnest.push(thin.sizes);
    if (!isPossible && !search.obstacles.has(name))
      upperBounds[name] = Math.max(thin.sizes[name]!, largest.sizes[name]!);
  }
  if (grammar.sizes.length === 1 && !obstacle && !search.obstacles.size) Object.assign(upperBounds, largest.sizes);
  for (const { name, isUnbounded } of grammar.sizes)
    if (isUnbounded || upperBounds[name] === LARGEST_INPUT.cells) delete upperBounds[name];
  return {
    smallest: smallest.sizes,
    largest: largest.sizes,
    thinnest,
    upperBounds,
    shortfall: obstacle ?? (inner.length === 0 ? [...search.obstacles.values()][0] : undefined),
  };
}

// Finds the smallest, the largest and the thinnest sizes that valid inputs can be drawn at.
import type { Sizes } from '../../model.ts';
import { cellsAt, type Grammar, type Size, type SizeLimits, sizesIn } from '../grammar.ts';
import { drawCommands, styleOf } from '../style.ts';
import { type Learning, Untraceable } from './learning.ts';
import { type Reach, SizeSearch } from './size-search.ts';

const THIN = 2;

/** Sizes that come this near to their bounds are as good as there. */
const NEAR = 0.99;
const MOST_THINNEST = 4;
const OWN_SIZES_TRIED = 8;

/** Where a read has no bound, a check is looked for at these. Failing that, the size has no bound. */
const PROBES = [100_000, 1_000_000, 10_000_000];

interface Goal {
  /** What each size is to be raised to. */
  sizes: Sizes;
  /** The names of those that have no bound, and of those whose bound is only in a check. */
  unbounded: string[];
  unstated: string[];
}

function sizesBy({ sizes }: Grammar, choose: (size: Size) => number): Sizes {
  return Object.fromEntries(sizes.map((size) => [size.name, choose(size)]));
}

async function findSmallest({ grammar }: Learning, search: SizeSearch, own: Sizes[]): Promise<Reach> {
  // Many validators allow a count of 0 where the statement is silent, so that takes an example or a stated bound.
  const least = sizesBy(grammar, ({ name, kind, site }) =>
    kind === 'loop' ? 1 : Math.min(1, ...own.map((sizes) => sizes[name]!), grammar.sites[site]!.isUnbounded ? 1 : 0),
  );
  const small = [1, 2, 3, 4].map((size) => sizesBy(grammar, ({ isCaseCount }) => (isCaseCount ? 1 : size)));
  for (const wishes of [least, ...small, ...own.slice(0, OWN_SIZES_TRIED)]) {
    const reach = await search.reach(wishes);
    if (reach) return { wishes: reach.sizes, sizes: reach.sizes };
  }
  throw new Untraceable(`refuses every input that was drawn (${search.refusal})`);
}

/** The bound in a size's own read, with the sizes before it as given. Undefined if the read has none. */
async function statedBound(learning: Learning, size: Size, others: Sizes): Promise<number | undefined> {
  const { grammar } = learning;
  const { upperBound, isUnbounded, boundingSite, kind } = grammar.sites[size.site]!;
  if (size.kind === 'loop' || isUnbounded) return undefined;
  if (boundingSite === undefined && kind !== 'string') return upperBound;
  const wishes = sizesBy(grammar, (one) => (one === size || one.isCaseCount ? 1 : others[one.name]!));
  const commands = drawCommands(grammar, wishes, styleOf('largest'));
  const boundWithin = async (mostReads?: number): Promise<number | undefined> => {
    const report = (await learning.run({ commands, isLenient: true, mostReads })).sites[size.site];
    return report?.reads ? report.upperBound : undefined;
  };
  return (await boundWithin(1000)) ?? (await boundWithin()) ?? upperBound;
}

/** The least of the probes at which a check refuses the size. Undefined if none does before the input is too long. */
async function checkedBound(
  search: SizeSearch,
  start: Reach,
  { name }: Size,
  guessed?: number,
): Promise<number | undefined> {
  for (const probe of PROBES) {
    const status = await search.statusAt({ ...start.sizes, [name]: probe + 1 });
    if (status === 'valid') continue;
    const isGuessed = probe === guessed && (await search.reach({ ...start.sizes, [name]: probe }));
    return status === 'refused' && !isGuessed ? probe : undefined;
  }
  return undefined;
}

async function findGoal(learning: Learning, search: SizeSearch, start: Reach, own: Sizes[]): Promise<Goal> {
  const goal: Goal = { sizes: { ...start.sizes }, unbounded: [], unstated: [] };
  for (const size of learning.grammar.sizes) {
    const { name, isUnbounded, isCaseCount } = size;
    const stated = isUnbounded ? undefined : await statedBound(learning, size, goal.sizes);
    const guessed = isCaseCount ? learning.guesses.caseCount : undefined;
    const bound = stated ?? (isUnbounded ? undefined : await checkedBound(search, start, size, guessed));
    goal.sizes[name] = bound ?? Math.max(start.sizes[name]!, ...own.map((sizes) => sizes[name]!));
    if (stated === undefined) goal[bound === undefined ? 'unbounded' : 'unstated'].push(name);
  }
  return goal;
}

/** Cases are made as large as they can be, and then as many. */
async function findLargest({ grammar }: Learning, search: SizeSearch, start: Reach, goal: Sizes): Promise<Reach> {
  const whole = await search.reach(goal);
  if (whole) return whole;
  const namesOf = (areCases: boolean): string[] =>
    grammar.sizes.flatMap(({ name, isCaseCount = false }) => (isCaseCount === areCases ? name : []));
  const [inner, cases] = [namesOf(false), namesOf(true)];
  let largest = inner.length > 0 ? await search.grow(start, inner, goal) : start;
  let { obstacle } = largest;
  // One size may be able to go on only once another has.
  for (let round = 0; round < 2 && inner.length > 1; round++) {
    obstacle = undefined;
    for (const name of inner.filter((one) => largest.wishes[one]! < goal[one]!)) {
      largest = await search.grow(largest, [name], goal);
      obstacle ??= largest.obstacle;
    }
  }
  if (cases.length > 0) largest = await search.grow(largest, cases, goal);
  return inner.length > 0 ? { ...largest, obstacle } : largest;
}

/** One size as large as it gets: with all the others small, or with one other small that it shares a bound with. */
async function raiseAlone(
  search: SizeSearch,
  name: string,
  { low, largest, goal }: { low: Reach; largest: Reach; goal: Sizes },
): Promise<Reach> {
  let best = await search.grow(low, [name], goal);
  for (const other of Object.keys(goal).slice(0, MOST_THINNEST)) {
    if (other === name || best.sizes[name]! >= goal[name]! || best.wishes[name]! < goal[name]!) continue;
    const reach = await search.reach({ ...largest.wishes, [other]: low.sizes[other]!, [name]: goal[name]! });
    if (reach && reach.sizes[name]! > best.sizes[name]!) best = reach;
  }
  return best.sizes[name]! >= largest.sizes[name]! ? best : largest;
}

export async function findLimits(learning: Learning, unsolved: Set<string>): Promise<SizeLimits> {
  const { grammar, probes } = learning;
  const search = new SizeSearch(learning, unsolved);
  const own = probes
    .map(({ trace }) => sizesIn(grammar, trace))
    .sort((a, b) => cellsAt(grammar, a) - cellsAt(grammar, b));
  const smallest = await findSmallest(learning, search, own);
  const { sizes: goal, unbounded, unstated } = await findGoal(learning, search, smallest, own);
  const largest = await findLargest(learning, search, smallest, goal);

  const thin = sizesBy(grammar, ({ name, isCaseCount }) => Math.max(smallest.sizes[name]!, isCaseCount ? 1 : THIN));
  const low = (await search.reach(thin)) ?? smallest;
  // Each case can still be at its largest, however many there may be.
  const open = grammar.sizes.find(({ name, isCaseCount }) => unbounded.includes(name) && !isCaseCount);
  const isNearGoal = grammar.sizes.every(({ name }) => largest.sizes[name]! >= NEAR * goal[name]!);
  const limits: SizeLimits = {
    smallest: smallest.sizes,
    largest: largest.sizes,
    thinnest: [],
    upperBounds: {},
    shortfall: (isNearGoal ? undefined : largest.obstacle) ?? (open && `${open.name} has no stated bound`),
  };
  for (const [at, { name }] of grammar.sizes.entries()) {
    const hasThin = grammar.sizes.length > 1 && at < MOST_THINNEST;
    const isShort = largest.sizes[name]! < goal[name]!;
    const alone = hasThin && isShort ? await raiseAlone(search, name, { low, largest, goal }) : undefined;
    const most = Math.max(alone?.sizes[name] ?? 0, largest.sizes[name]!);
    if (hasThin) limits.thinnest.push(alone?.sizes[name] === most ? alone.sizes : { ...low.sizes, [name]: most });
    const isStuck = isShort && (alone ?? largest).obstacle !== undefined;
    if (unbounded.includes(name) || (isStuck && unstated.includes(name))) continue;
    limits.upperBounds[name] = isStuck ? goal[name]! : most;
  }
  return limits;
}

// Finds how far sizes can grow. A bound may stand in a read, or only in a check, as N × M ≤ 10^6 does.
import type { Sizes } from '../../model.ts';
import { draw } from '../draw.ts';
import { cellsAt, cellsBySite, type Grammar, isSizeAt, type Site, sizesIn } from '../grammar.ts';
import { styleOf } from '../style.ts';
import { LARGEST_INPUT, type Trace } from '../trace.ts';
import type { Learning } from './learning.ts';

export interface Reach {
  /** What was asked for. The validator's bounds may have given less. */
  wishes: Sizes;
  sizes: Sizes;
  /** What kept it below its goal, unless that is a bound of the problem. */
  obstacle?: string;
}

/** Statements seldom bound the sum over all cases, and judges' tests seldom had every case at its largest. */
const MOST_CELLS_OF_CASES = 1_100_000;

const LABEL_BYTES = 7;

/** A limit at a round number this large is no accident of the draws. */
const LEAST_TELLING_LIMIT = 100;

const ROUND_NUMBERS = Array.from({ length: 19 }, (_, power) =>
  [1, 1.5, 2, 2.5, 3, 4, 5, 8].map((digit) => digit * 10 ** power),
)
  .flat()
  .filter(Number.isInteger);

/** The last of `count` steps for which `works` holds, given that it holds up to some step and for none after. */
async function lastThatWorks(count: number, works: (step: number) => Promise<boolean>): Promise<number> {
  let [low, high] = [-1, count];
  while (high - low > 1) {
    const middle = low + Math.floor((high - low) / 2);
    if (await works(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function bytesPerCell({ kind, lowerBound, upperBound, boundingSite }: Site): number {
  if (kind === 'string') return 1;
  return boundingSite !== undefined ? LABEL_BYTES : String(BigInt(Math.max(-lowerBound, upperBound, 0))).length;
}

function fits(grammar: Grammar, wishes: Sizes): boolean {
  const bytes = cellsBySite(grammar, wishes).reduce(
    (sum, cells, at) => sum + cells * bytesPerCell(grammar.sites[at]!),
    0,
  );
  const cases = grammar.sizes.find(({ isCaseCount }) => isCaseCount);
  const hasManyCases = cases && grammar.sizes.length > 1 && wishes[cases.name]! > 1;
  return (
    cellsAt(grammar, wishes) <= (hasManyCases ? MOST_CELLS_OF_CASES : LARGEST_INPUT.cells) &&
    bytes <= LARGEST_INPUT.bytes
  );
}

export class SizeSearch {
  /** The message of the last draw that was refused. */
  refusal = '';
  readonly #learning: Learning;
  readonly #unsolved: Set<string>;
  readonly #draws = new Map<string, Trace | undefined>();

  /** `unsolved` are the checks that draws fail at small sizes too. */
  constructor(learning: Learning, unsolved: Set<string>) {
    this.#learning = learning;
    this.#unsolved = unsolved;
  }

  /** Undefined unless a valid input comes of these wishes. */
  async reach(wishes: Sizes): Promise<Reach | undefined> {
    const trace = await this.#draw(wishes);
    if (trace?.status === 'refused') this.refusal = trace.message;
    return trace?.status === 'valid' ? { wishes, sizes: sizesIn(this.#learning.grammar, trace) } : undefined;
  }

  async statusAt(wishes: Sizes): Promise<Trace['status']> {
    return (await this.#draw(wishes))?.status ?? 'overrun';
  }

  /** Raises the named sizes together, as far towards `goal` as they go. */
  async grow(start: Reach, names: string[], goal: Sizes): Promise<Reach> {
    const capped = (cap: number): Sizes => ({
      ...start.wishes,
      ...Object.fromEntries(names.map((name) => [name, Math.max(start.wishes[name]!, Math.min(cap, goal[name]!))])),
    });
    let [best, limit] = [start, Math.max(0, ...names.map((name) => goal[name]!))];
    const works = async (cap: number): Promise<boolean> => {
      const reach = this.#learning.hasSpent() ? undefined : await this.reach(capped(cap));
      if (reach) best = reach;
      else limit = cap;
      return reach !== undefined;
    };
    if (await works(limit)) return best;

    const bottom = Math.min(...names.map((name) => start.wishes[name]!));
    const steps = ROUND_NUMBERS.filter((number) => number > bottom && number < limit);
    const round = steps[await lastThatWorks(steps.length, (step) => works(steps[step]!))] ?? bottom;
    if (this.#learning.hasSpent()) return { ...best, obstacle: 'the search for larger inputs took too long' };
    const status = await this.statusAt(capped(limit));
    if (status === 'overrun') return { ...best, obstacle: 'it would be too long' };
    if (status === 'stopped') return { ...best, obstacle: 'the validator takes too long' };

    const isRound = !(await works(round + 1));
    if (!isRound && limit < 2 ** 53) await lastThatWorks(limit - round - 2, (step) => works(round + 2 + step));
    const beyond = await this.#draw(capped(limit));
    const isTelling = isRound && round >= LEAST_TELLING_LIMIT && ROUND_NUMBERS.includes(round);
    const isBound =
      beyond?.status === 'refused' && !this.#learning.hasSpent() && (isTelling || this.#isAboutSizes(beyond));
    return {
      ...best,
      obstacle: isBound ? undefined : `the validator refuses the larger ones that were drawn (${this.refusal})`,
    };
  }

  /** The check that it fails comes right after a size, and is not one that values fail by chance. */
  #isAboutSizes({ check, sites }: Trace): boolean {
    const { grammar } = this.#learning;
    const last = sites.reduce((latest, { lastTurn }, at) => (lastTurn > sites[latest]!.lastTurn ? at : latest), 0);
    const isStatedLength = sites[last]!.kind === 'string' && !sites[last]!.isUnbounded;
    return isSizeAt(grammar, last) && !isStatedLength && !this.#unsolved.has(check);
  }

  /** Undefined if it would be too long. */
  async #draw(wishes: Sizes): Promise<Trace | undefined> {
    const { grammar } = this.#learning;
    const key = JSON.stringify(wishes);
    if (!this.#draws.has(key) && fits(grammar, wishes)) {
      const uniform = await draw(this.#learning, grammar, wishes, styleOf('uniform'), {});
      // A check that few draws pass may still be passed by the plainest.
      const plain =
        uniform.status === 'refused' &&
        (await draw(this.#learning, { ...grammar, fallbacks: [] }, wishes, styleOf('smallest'), {}));
      this.#draws.set(key, plain && plain.status === 'valid' ? plain : uniform);
    }
    return this.#draws.get(key);
  }
}

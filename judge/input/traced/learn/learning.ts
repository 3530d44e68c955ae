import type { Grammar, Site } from '../grammar.ts';
import type { Guesses } from '../guesses.ts';
import type { LoggedInput } from '../logged-input.ts';
import { cellsIn, type Script, type Trace, type Tracer } from '../trace.ts';

/** Why a validator gives no model. The message continues "the validator". */
export class Untraceable extends Error {}

/** The counts come first for all but a slow validator, so that every machine learns the same. */
const BUDGET = { runs: 3000, cells: 100_000_000, usedMs: 15_000 };

const MOST_STOPS = 2;

/** Past its budget, it only finishes. */
const LONGEST_MS = 20_000;

/** The state of learning one validator's input. Each step adds to `grammar`. */
export class Learning {
  readonly grammar: Grammar = { sites: [], sizes: [], pairs: [], rules: [], fallbacks: [] };
  /** Valid inputs, which every rule has to hold for. */
  examples: LoggedInput[] = [];
  /** The inputs that are changed to see what depends on what: the examples, or drawn ones if there are none. */
  probes: LoggedInput[] = [];
  readonly tracer: Tracer;
  readonly guesses: Guesses;
  readonly #spent = { runs: 0, cells: 0, usedMs: 0 };
  #last: Promise<unknown> = Promise.resolve();

  constructor(tracer: Tracer, guesses: Guesses) {
    this.guesses = guesses;
    this.tracer = tracer;
  }

  /** An early step gives a `share` below 1, which leaves the rest of the budget to the later ones. */
  hasSpent(share = 1): boolean {
    const { runs, cells, usedMs } = this.#spent;
    return Math.max(runs / BUDGET.runs, cells / BUDGET.cells, usedMs / BUDGET.usedMs) >= share;
  }

  /** Runs go one at a time, so that a validator which loops is stopped only a few times. */
  run(script: Script): Promise<Trace> {
    const running = this.#last.then(() => this.#runNow(script));
    this.#last = running.catch(() => {});
    return running;
  }

  async #runNow(script: Script): Promise<Trace> {
    if (this.#spent.usedMs > LONGEST_MS) throw new Untraceable('runs for too long');
    const trace = await this.tracer.run(script);
    this.#spent.runs++;
    this.#spent.cells += cellsIn(trace);
    this.#spent.usedMs += trace.status === 'stopped' ? BUDGET.usedMs / MOST_STOPS : trace.usedMs;
    return trace;
  }

  /** The sites of this kind, with their numbers. */
  sitesOf(...kinds: Site['kind'][]): [number, Site][] {
    return [...this.grammar.sites.entries()].filter(([, { kind }]) => kinds.includes(kind));
  }

  /** Every text that a site has in the examples, once, in order of appearance. */
  textsOf(site: number): string[] {
    return [...new Set(this.examples.flatMap((input) => input.readsOf(site).map(({ text }) => text)))];
  }
}

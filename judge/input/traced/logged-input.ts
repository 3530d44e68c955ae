import type { Read, Trace } from './trace.ts';

/** An input as the values that the validator read, site by site. */
export class LoggedInput {
  readonly trace: Trace;
  readonly #bySite: Read[][] = [];

  constructor(trace: Trace) {
    this.trace = trace;
    for (const read of trace.reads) {
      this.#bySite[read.site] ??= [];
      this.#bySite[read.site]!.push(read);
    }
  }

  readsOf(site: number): readonly Read[] {
    return this.#bySite[site] ?? [];
  }

  /** The last value that `site` read before this one. */
  before({ turn }: Read, site: number): Read | undefined {
    const reads = this.readsOf(site);
    let [low, high] = [0, reads.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (reads[middle]!.turn < turn) low = middle + 1;
      else high = middle;
    }
    return reads[low - 1];
  }

  /** A site's values, with a new list after each value that `scope` reads. */
  listsOf(site: number, scope: number): Read[][] {
    return splitBy(this.readsOf(site), (read) => this.before(read, scope));
  }

  /** What each of the first `sites` sites has to replay to give this input again. */
  tapes(sites: number): string[][] {
    return Array.from({ length: sites }, (_, site) => this.readsOf(site).map((read) => this.tapeTextOf(read)));
  }

  tapeTextOf({ site, text, value }: Read): string {
    return this.trace.sites[site]!.kind === 'end' ? String(value) : text;
  }
}

/** Runs of neighbours that have the same key. */
export function splitBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const runs: T[][] = [];
  let lastKey: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (runs.length === 0 || key !== lastKey) runs.push([]);
    runs.at(-1)!.push(item);
    lastKey = key;
  }
  return runs;
}

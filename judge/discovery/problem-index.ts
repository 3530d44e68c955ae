// Answers a scan's many questions about the installed problems. It remembers their names, and of the problems
// themselves only as many as take little memory.
import type { ProblemSearchPath } from '../formats/search-path.ts';
import { MaxnError } from '../model/errors.ts';
import type { Problem } from '../problem/problem.ts';
import { testFilesOf } from '../problem/tests.ts';
import { slugOf } from './clues.ts';

export interface Listing {
  /** What it is looked up by. */
  word: string;
  id: string;
  /** The numbers in its name and aliases. */
  titled: string[];
}

const MOST_KEPT_TESTS = 10_000;

const keyOf = (name: string): string => slugOf(name).replace(/^0+(?=\d{4,}$)/, '');

export class ProblemIndex {
  readonly #searchPath: ProblemSearchPath;
  readonly #wordsByKey = new Map<string, Set<string>>();
  readonly #listings = new Map<string, Listing | undefined>();
  readonly #kept = new Map<string, Problem>();
  #keptTests = 0;

  static async open(searchPath: ProblemSearchPath): Promise<ProblemIndex> {
    return new ProblemIndex(searchPath, await searchPath.names());
  }

  private constructor(searchPath: ProblemSearchPath, words: string[]) {
    this.#searchPath = searchPath;
    for (const word of words)
      this.#wordsByKey.set(keyOf(word), (this.#wordsByKey.get(keyOf(word)) ?? new Set()).add(word));
  }

  /** The problems that have this as their id or an alias, in whatever spelling. */
  async named(name: string): Promise<Listing[]> {
    const found = new Map<string, Listing>();
    for (const word of this.#wordsByKey.get(keyOf(name)) ?? []) {
      const listing = await this.#lookUp(word);
      if (listing) found.set(listing.id, listing);
    }
    return [...found.values()];
  }

  async withId(id: string): Promise<Listing | undefined> {
    return (await this.#lookUp(id)) ?? (await this.named(id))[0];
  }

  /** The problem of a listing. It is read again unless it was kept, and is kept no longer. */
  async take(word: string): Promise<Problem | undefined> {
    const kept = this.#kept.get(word);
    this.#kept.delete(word);
    return kept ?? this.#searchPath.byId(word);
  }

  async #lookUp(word: string): Promise<Listing | undefined> {
    if (!this.#listings.has(word)) this.#listings.set(word, await this.#read(word));
    return this.#listings.get(word);
  }

  async #read(word: string): Promise<Listing | undefined> {
    try {
      const problem = await this.#searchPath.byId(word);
      if (!problem) return undefined;
      this.#keptTests += 1 + testFilesOf(problem).length;
      if (this.#keptTests <= MOST_KEPT_TESTS) this.#kept.set(word, problem);
      return { word, id: problem.id, titled: [problem.name, ...problem.aliases].join(' ').match(/\d{4,}/g) ?? [] };
    } catch (error) {
      if (!(error instanceof MaxnError)) throw error;
      // It is there but broken, which its solutions will show as JE.
      return { word, id: word, titled: [] };
    }
  }
}

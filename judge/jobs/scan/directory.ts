// Answers a scan's many questions about the installed problems. It remembers their names, and not the problems.
import { readdirSync } from 'node:fs';
import { statusOf } from '../../files/read.ts';
import { MaxnError } from '../../model/errors.ts';
import { problemById, type Shelves } from '../../problem/find.ts';
import { slugOf } from './clues.ts';

export interface Listing {
  /** What it is looked up by. */
  word: string;
  id: string;
  /** The numbers in its name and aliases. */
  titled: string[];
}

const keyOf = (name: string): string => slugOf(name).replace(/^0+(?=\d{4,}$)/, '');

export class Directory {
  readonly #shelves: Shelves;
  readonly #wordsByKey = new Map<string, Set<string>>();
  readonly #listings = new Map<string, Listing | undefined>();

  static async open(shelves: Shelves): Promise<Directory> {
    const names = shelves.roots.flatMap((root) => (statusOf(root)?.isDirectory() ? readdirSync(root) : []));
    // No problem has this id, so the search meets every spec on its way.
    await problemById('/', shelves, names);
    return new Directory(shelves, names);
  }

  private constructor(shelves: Shelves, names: string[]) {
    this.#shelves = shelves;
    for (const word of names.map((name) => name.replace(/\.zip$/i, ''))) {
      this.#wordsByKey.set(keyOf(word), (this.#wordsByKey.get(keyOf(word)) ?? new Set()).add(word));
    }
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

  async #lookUp(word: string): Promise<Listing | undefined> {
    if (!this.#listings.has(word)) this.#listings.set(word, await this.#read(word));
    return this.#listings.get(word);
  }

  async #read(word: string): Promise<Listing | undefined> {
    try {
      const problem = await problemById(word, this.#shelves);
      if (!problem) return undefined;
      return { word, id: problem.id, titled: [problem.name, ...problem.aliases].join(' ').match(/\d{4,}/g) ?? [] };
    } catch (error) {
      if (!(error instanceof MaxnError)) throw error;
      // It is there but broken, which its solutions will show as JE.
      return { word, id: word, titled: [] };
    }
  }
}

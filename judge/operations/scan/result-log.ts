// The results that scans of one folder have left in the cache: one file, with a line added as each is graded.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cache } from '../../files/cache.ts';
import { hashOf, statusOf } from '../../files/read.ts';
import { writeWhole } from '../../files/write.ts';

/** Results of earlier versions and other options stay until the file has more lines than this. */
const MOST_LINES = { base: 1000, perUsed: 3 };

/** A line is a key, a value as JSON, and a checksum of both. A line that is damaged or cut short counts as none. */
export class ResultLog<T> {
  readonly #path: string;
  readonly #lines = new Map<string, string>();
  readonly #used = new Set<string>();
  #lineCount = 0;

  constructor(cache: Cache, key: unknown) {
    this.#path = join(cache.folderFor('verdicts', key), 'results-v1.log');
    const text = statusOf(this.#path)?.isFile() ? readFileSync(this.#path, 'utf8') : '';
    for (const line of text.split('\n')) if (line !== '') this.#note(line);
  }

  get(key: string): T | undefined {
    const [, json, checksum] = this.#lines.get(key)?.split('\t') ?? [];
    if (json === undefined || checksum !== hashOf(Buffer.from(key + json))) return undefined;
    this.#used.add(key);
    return JSON.parse(json);
  }

  set(key: string, value: T): void {
    const json = JSON.stringify(value);
    const line = [key, json, hashOf(Buffer.from(key + json))].join('\t');
    this.#note(line);
    this.#used.add(key);
    // The line starts afresh, in case a scan was killed while it wrote the last.
    this.#tryTo(() => appendFileSync(this.#path, `\n${line}`));
  }

  /** Call it once a scan is complete. */
  dropUnused(): void {
    if (this.#lineCount <= MOST_LINES.base + MOST_LINES.perUsed * this.#used.size) return;
    this.#tryTo(() => writeWhole(this.#path, [...this.#used].map((key) => this.#lines.get(key)).join('\n')));
  }

  #note(line: string): void {
    this.#lines.set(line.slice(0, line.indexOf('\t')), line);
    this.#lineCount++;
  }

  #tryTo(write: () => void): void {
    try {
      write();
    } catch {
      // The results still stand, and the next scan will only have to run the solutions again.
    }
  }
}

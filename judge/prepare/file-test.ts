import type { Cache } from '../files/cache.ts';
import type { Content } from '../files/content.ts';
import { readTestFile } from '../files/test-file.ts';
import type { TestFile, TestRules } from '../problem/tests.ts';
import { NO_BYTES } from '../sandbox/launcher.ts';
import type { Test } from './test.ts';

/** A test that is read in place. It is a class and not closures, since a problem may have a hundred thousand of these. */
export class FileTest implements Test {
  readonly sizes = null;
  readonly isMaxN = false;
  readonly #file: TestFile;
  readonly #cache: Cache;

  constructor(file: TestFile, cache: Cache) {
    this.#file = file;
    this.#cache = cache;
  }

  get name(): string {
    return this.#file.name;
  }

  get rules(): TestRules | undefined {
    return this.#file.rules;
  }

  get isUnchecked(): boolean {
    return this.#file.mayGoUnchecked === true && this.#file.answer === undefined;
  }

  input(): Content {
    return readTestFile(this.#file.input, this.#cache, this.#file.cleaning);
  }

  answer(): Content {
    return this.#file.answer ? readTestFile(this.#file.answer, this.#cache, this.#file.cleaning) : NO_BYTES;
  }
}

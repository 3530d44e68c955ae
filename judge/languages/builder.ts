import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cache, type Made, makeUncached } from '../files/cache.ts';
import { asset, isInside, realPathOf } from '../files/places.ts';
import { hashOf, hashOfFile, statusOf } from '../files/read.ts';
import { MaxnError } from '../model/errors.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { compile } from './compile.ts';
import {
  type Build,
  type BuildContext,
  type Built,
  CompileError,
  type CompileLimits,
  type Language,
  type Sanitize,
  type Toolchain,
} from './language.ts';
import { dataFilesOf, type Solution } from './source.ts';

const USUAL_LIMITS: CompileLimits = { timeMs: 20_000, memoryMB: 2048 };

export interface BuildOptions {
  sanitize?: Sanitize;
  compileLimits?: CompileLimits;
}

/** Messages with the user's own name for the source, and without the cache's paths. */
export function inUsersTerms(text: string, folder: string, stagedAs: string | undefined, name: string): string {
  const relative = text.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '');
  return stagedAs ? relative.replaceAll(`./${stagedAs}`, stagedAs).replaceAll(stagedAs, () => name) : relative;
}

/** Turns sources into builds, through the cache. */
export class Builder {
  readonly #cache: Cache;
  readonly #sandbox: Sandbox;
  readonly #timeScale: number;
  #toolchains = new Map<Language, Promise<Toolchain>>();

  constructor(cache: Cache, sandbox: Sandbox, timeScale: number) {
    this.#cache = cache;
    this.#sandbox = sandbox;
    this.#timeScale = timeScale;
  }

  /** A builder for a part of the operation. Locating a toolchain starts a process, so the two share what they find. */
  withCache(cache: Cache): Builder {
    const builder = new Builder(cache, this.#sandbox, this.#timeScale);
    builder.#toolchains = this.#toolchains;
    return builder;
  }

  /** Throws MaxnError, saying what to install. */
  toolchainOf(language: Language): Promise<Toolchain> {
    if (!this.#toolchains.has(language)) this.#toolchains.set(language, language.locate(this.#cache));
    return this.#toolchains.get(language)!;
  }

  /** Throws CompileError if the source doesn't build, and MaxnError if the toolchain is missing. */
  async build({ language, source }: Solution, secrets: string[], options: BuildOptions = {}): Promise<Build> {
    const { sanitize, compileLimits = USUAL_LIMITS } = options;
    const toolchain = await this.toolchainOf(language);
    const { flags } = language;
    const content = source.text === '' ? hashOfFile(source.path) : hashOf(source.text);
    // The key has what the compiler can't read. Otherwise a build that included the answers could be reused here.
    const hidden = secrets.map((path) => realPathOf(path) ?? path).filter((path) => isInside(path, source.root));
    const access = [this.#sandbox.status.level, source.root, hidden];
    const settings = [hashOfFile(asset('release')), language.id, flags, toolchain, sanitize, source.extras];

    const make = async (folder: string): Promise<Made<Built>> => {
      const compiler = {
        sandbox: this.#sandbox,
        toolchain,
        folder,
        cpuMs: Math.max(language.compileMs ?? USUAL_LIMITS.timeMs, compileLimits.timeMs) * Math.max(1, this.#timeScale),
        memoryMB: Math.max(USUAL_LIMITS.memoryMB, compileLimits.memoryMB),
        broad: [...toolchain.folders, source.root, ...(source.extras?.includeFolders ?? [])],
        secrets,
        mayMakeLinks: source.extras?.scriptFiles !== undefined,
      };
      let stagedAs: string | undefined;
      const context: BuildContext = {
        source,
        toolchain,
        flags,
        sanitize,
        folder,
        cache: this.#cache,
        stage: (name, text) => {
          writeFileSync(join(folder, name), text ?? source.text);
          stagedAs ??= name;
          return name;
        },
        compile: (argv, options) => compile(compiler, argv, options),
      };
      try {
        const { dependencies = [], ...built } = await language.build(context);
        if (source.text === '' && hashOfFile(source.path) !== content) {
          throw new MaxnError(`${source.name} changed while it was being read; try again`);
        }
        return { value: { stagedAs, ...built }, dependencies: [...dependencies, ...dataFilesOf(source)] };
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        const messages = inUsersTerms(error.message, folder, stagedAs, source.name);
        error.advice = language.adviseOn?.(messages);
        error.message = error.advice ? `${error.advice}\n${messages}` : messages;
        throw error;
      }
    };
    const entry = await (source.throwawayFolder
      ? makeUncached(source.throwawayFolder, make)
      : this.#cache.obtain('build', [settings, access, source.path, content], make));

    const dependencies = Object.keys(entry.dependencies).filter((path) => entry.dependencies[path] !== null);
    const sourceHash = hashOf([content, dependencies.filter(statusOf).map((path) => entry.dependencies[path])]);
    const running = { ...toolchain, env: { ...toolchain.env, ...entry.value.runtimeEnv } };
    const { folder, dependencies: fileHashes } = entry;
    return {
      ...entry.value,
      dependencies,
      language,
      source,
      toolchain: running,
      folder,
      sourceHash,
      fileHashes,
      sanitize,
    };
  }

  /** The language's program that does nothing, if it has one. */
  async buildEmptyProgram(language: Language): Promise<Build | undefined> {
    if (language.emptyProgram === undefined) return undefined;
    return this.buildOwn(language, `empty${language.extensions[0] ?? ''}`, language.emptyProgram);
  }

  /** A source of maxn's own. Its root is an empty folder. */
  buildOwn(language: Language, name: string, text: string): Promise<Build> {
    const root = this.#cache.folderFor('empty', language.id);
    return this.build({ language, source: { path: join(root, name), name, root, text, notes: [] } }, []);
  }
}

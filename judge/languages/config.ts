// The user's config file: other flags or allowances for a built-in language, and languages of their own.
import * as z from 'zod/mini';
import { converted, mapping, scalar, YamlFile } from '../files/yaml.ts';
import { type Allowance, NO_ALLOWANCE } from '../model/limits.ts';
import { nearest } from '../model/text.ts';
import { parseMB, parseMs } from '../model/units.ts';
import type { Language } from './language.ts';
import { languageFromTemplate, PLACEHOLDERS } from './template.ts';

function parseFactor(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 100)) throw new Error(`"${text}" is not a factor such as 2 or 1.5`);
  return Number(text);
}

function parseArgument(text: unknown): string {
  // YAML reads a bare {source} as a mapping.
  if (typeof text !== 'string') throw new Error('a placeholder needs quotes around it, as in "{source}"');
  const unknown = text.match(/\{[a-zA-Z]+\}/g)?.find((placeholder) => !PLACEHOLDERS.includes(placeholder));
  if (unknown) throw new Error(`unknown placeholder ${unknown}; expected one of ${PLACEHOLDERS.join(', ')}`);
  return text;
}

const command = z.optional(
  z.array(converted(z.unknown(), parseArgument)).check(z.minLength(1, 'a command needs at least one word')),
);

const absolutePaths = z.optional(z.array(z.string().check(z.startsWith('/', 'expected an absolute path'))));

const entrySchema = mapping({
  name: z.optional(z.string()),
  extensions: z.optional(z.array(scalar((text) => text.toLowerCase().replace(/^\.?/, '.')))),
  flags: z.optional(z.array(z.string())),
  build: command,
  run: command,
  readable: absolutePaths,
  includeFolders: absolutePaths,
  allowance: z.optional(
    mapping({
      timeFactor: z.optional(scalar(parseFactor)),
      extraTime: z.optional(scalar((text) => (/^0\s*(m?s)?$/.test(text) ? 0 : parseMs(text)))),
      memoryFactor: z.optional(scalar(parseFactor)),
      extraMemory: z.optional(scalar((text) => (/^0\s*(MB)?$/i.test(text) ? 0 : parseMB(text)))),
    }),
  ),
});

const configSchema = mapping({ maxn: z.string(), languages: z.optional(z.record(z.string(), entrySchema)) });

type Entry = z.infer<typeof entrySchema>;

function changedAllowance({ time, memory }: Allowance, given: Entry['allowance'] = {}): Allowance {
  return {
    time: { factor: given.timeFactor ?? time.factor, extraMs: given.extraTime ?? time.extraMs },
    memory: { ...memory, factor: given.memoryFactor ?? memory.factor, extraMB: given.extraMemory ?? memory.extraMB },
  };
}

function checkEntry(id: string, { build, run }: Entry, file: YamlFile): void {
  const error = (message: string, ...keys: PropertyKey[]): Error => file.error(['languages', id, ...keys], message);
  if (id !== id.toLowerCase()) throw error(`a language's id is in lower case: "${id.toLowerCase()}"`);
  if (build && !run) throw error('a language with "build" needs "run" too');
  for (const [key, [tool = ''] = []] of Object.entries({ build, run })) {
    if (!/^[^/{]+\//.test(tool)) continue;
    throw error(`"${tool}" is a relative path; give a name on PATH, an absolute path or {binary}`, key, 0);
  }
  if (run && !run.some((arg) => /\{(source|binary|folder)\}/.test(arg))) {
    throw error('"run" doesn\'t name the solution; use {source}, {binary} or {folder}', 'run');
  }
}

function languageOf(id: string, entry: Entry, builtIn: Language[], file: YamlFile): Language {
  checkEntry(id, entry, file);
  const known = builtIn.find((language) => language.id === id);
  const base = entry.run ? languageFromTemplate({ build: entry.build, run: entry.run }) : known;
  if (!base) {
    const ids = builtIn.map((language) => language.id);
    const near = nearest(id, ids);
    const advice = near ? `did you mean "${near}"? A new language` : 'a new language';
    throw file.error(['languages', id], `"${id}" is not built in; ${advice} needs "run"`);
  }
  return {
    ...base,
    id,
    name: entry.name ?? known?.name ?? id,
    extensions: entry.extensions ?? known?.extensions ?? [],
    flags: entry.flags ?? known?.flags ?? [],
    includeFolders: entry.includeFolders,
    allowance: changedAllowance(known?.allowance ?? NO_ALLOWANCE, entry.allowance),
    async locate(cache) {
      const toolchain = await base.locate(cache);
      return { ...toolchain, folders: [...toolchain.folders, ...(entry.readable ?? [])] };
    },
  };
}

/** The user's entries come first, so that their extensions win. */
export async function configure(builtIn: Language[], path: string): Promise<Language[]> {
  const file = await YamlFile.read('the config file', path);
  if (file.value === null) return builtIn;
  file.requireVersion('a config file starts with "maxn: 1"');
  const entries = Object.entries(file.parse(configSchema).languages ?? {});
  const configured = entries.map(([id, entry]) => languageOf(id, entry, builtIn, file));
  return [...configured, ...builtIn.filter(({ id }) => !configured.some((language) => language.id === id))];
}

// maxn-problem.json: the limits of a folder of tests. It is data, and names no code.
import * as z from 'zod/mini';
import { mapping, scalar, YamlFile } from '../../files/yaml.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import { parseMB, parseMs } from '../../model/units.ts';
import type { Problem } from '../../problem/problem.ts';

export interface Settings {
  name?: string;
  url?: string;
  /** As in a spec, such as `2s` and `256MB`. */
  timeLimit?: string;
  memoryLimit?: string;
  /** Slower languages get more than these limits. */
  allowances?: boolean;
  interactive?: boolean;
  inputFile?: string;
  outputFile?: string;
}

const isOn = z.optional(z.enum(['true', 'false'], 'expected true or false'));
const streamName = z.optional(z.string().check(z.regex(/^[^/.][^/]*$/, "expected a file's name, without a folder")));

const schema = mapping({
  format: z.string(),
  name: z.optional(z.string()),
  url: z.optional(z.string()),
  timeLimit: z.optional(scalar(parseMs)),
  memoryLimit: z.optional(scalar(parseMB)),
  allowances: isOn,
  interactive: isOn,
  inputFile: streamName,
  outputFile: streamName,
});

export const INTERACTIVE =
  'it is interactive, and its samples are conversations; maxn new --template interactive starts one with an interactor';

export function settingsText(settings: Settings): string {
  return `${JSON.stringify({ format: 1, ...settings }, null, 2)}\n`;
}

/** JSON is YAML too, and read as that, a mistake in it is reported with its line. Throws MaxnError. */
export async function readSettings(path: string): Promise<Partial<Problem>> {
  const file = await YamlFile.read("the folder's limits", path);
  const format = (file.value as { format?: unknown } | null)?.format;
  if (format !== undefined && format !== '1')
    throw file.error(['format'], `this release reads format 1, not "${format}"; upgrade maxn`);
  const { name, url, timeLimit, memoryLimit, allowances, interactive, inputFile, outputFile } = file.parse(schema);
  return {
    ...(name && { name }),
    link: url,
    limits: {
      ...DEFAULT_LIMITS,
      timeMs: timeLimit ?? DEFAULT_LIMITS.timeMs,
      memoryMB: memoryLimit ?? DEFAULT_LIMITS.memoryMB,
    },
    allowances: allowances !== 'false',
    solutionRules: { streams: { inputFile, outputFile } },
    unsupported: interactive === 'true' ? INTERACTIVE : undefined,
  };
}

import { join } from 'node:path';
import { userFolder } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import { c, cpp } from './builtin/c.ts';
import { csharp } from './builtin/csharp.ts';
import { executable } from './builtin/executable.ts';
import { go } from './builtin/go.ts';
import { java } from './builtin/java.ts';
import { javascript, typescript } from './builtin/javascript.ts';
import { kotlin } from './builtin/kotlin.ts';
import { pypy, python } from './builtin/python.ts';
import { ruby } from './builtin/ruby.ts';
import { rust } from './builtin/rust.ts';
import type { Language } from './language.ts';

const BUILT_IN = [c, cpp, rust, go, java, kotlin, csharp, python, pypy, ruby, javascript, typescript, executable];

export function defaultConfigPath(): string {
  return join(userFolder('config'), 'config.yaml');
}

/** The built-in languages, as the user's config file changes and extends them. */
export async function loadLanguages(configPath: string | undefined): Promise<Language[]> {
  if (configPath === undefined && !statusOf(defaultConfigPath())) return BUILT_IN;
  const { configure } = await import('./config.ts');
  return configure(BUILT_IN, configPath ?? defaultConfigPath());
}

import { dirname } from 'node:path';
import { cacheLimitMB } from '../files/cache-size.ts';
import { packageVersion } from '../files/places.ts';
import { statusOf } from '../files/read.ts';
import type { Language } from '../languages/language.ts';
import type { Runtime } from '../languages/runtime.ts';
import { stackShortfall } from '../languages/stack-limit.ts';
import { defaultConfigPath } from '../languages/table.ts';
import { MaxnError } from '../model/errors.ts';
import { checkToolchain } from '../prepare/solution.ts';
import { resultsFolderFor } from '../records/results.ts';
import type { SandboxStatus } from '../sandbox/sandbox.ts';
import type { OperationOptions } from './options.ts';
import { withRuntime } from './runtime.ts';

export interface LanguageHealth {
  id: string;
  name: string;
  extensions: string[];
  /** `broken` is installed, but failed to build or run an empty program in the sandbox. */
  status: 'ready' | 'missing' | 'broken';
  /** The toolchain's version, or what is wrong. */
  detail: string;
}

export interface Checkup {
  maxnVersion: string;
  sandbox: SandboxStatus['level'];
  landlockVersion: number | null;
  /** Why the sandbox is not `full`, and how to raise it. */
  shortfall: string | null;
  /** Why programs get a smaller stack than their memory limit, and how to raise it. */
  stackShortfall: string | null;
  languages: LanguageHealth[];
  jobs: number;
  folders: { cache: string; results: string };
  cacheLimitMB: number;
  config: { path: string; exists: boolean };
}

async function examine(runtime: Runtime, language: Language): Promise<LanguageHealth> {
  const { id, name, extensions } = language;
  let status: LanguageHealth['status'] = 'missing';
  try {
    const { version } = await language.locate();
    status = 'broken';
    await checkToolchain(runtime, language);
    return { id, name, extensions, status: 'ready', detail: version };
  } catch (error) {
    if (!(error instanceof MaxnError)) throw error;
    return { id, name, extensions, status, detail: error.message };
  }
}

/** Finds the sandbox level in force, and builds and runs an empty program in every language that is installed. */
export function doctor(options: OperationOptions = {}): Promise<Checkup> {
  return withRuntime(options, async (runtime) => {
    runtime.emit({ type: 'progress', subject: 'toolchains', activity: 'building an empty program in each' });
    const { level, landlockVersion, shortfall } = runtime.sandbox.status;
    const config = options.config ?? defaultConfigPath();
    return {
      maxnVersion: packageVersion(),
      sandbox: level,
      landlockVersion,
      shortfall,
      stackShortfall: stackShortfall() ?? null,
      jobs: runtime.sandbox.jobs,
      languages: await Promise.all(runtime.languages.map((language) => examine(runtime, language))),
      folders: { cache: dirname(runtime.cache.root), results: resultsFolderFor(options.results) },
      cacheLimitMB: cacheLimitMB(),
      config: { path: config, exists: statusOf(config) !== undefined },
    };
  });
}

import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { sliceOf } from '../../files/content.ts';
import { findOnPath, isExecutable } from '../../files/places.ts';
import { MaxnError } from '../../model/errors.ts';
import { NO_ALLOWANCE } from '../../model/limits.ts';
import { KB } from '../../model/units.ts';
import type { BuildContext, Built, Language, Source } from '../language.ts';
import { foldersAround } from '../toolchain.ts';
import { NATIVE_OUT_OF_MEMORY } from './native.ts';

const ELF_MACHINES: Record<string, number> = { x64: 62, arm64: 183 };
const ELF_INTERPRETER_SEGMENT = 3;

/** The dynamic loader that an ELF file names: undefined if it is static, and empty if that can't be told. */
function loaderOf(head: Buffer): string | undefined {
  try {
    const [table, entrySize, entries] = [head.readUInt32LE(32), head.readUInt16LE(54), head.readUInt16LE(56)];
    for (let at = table; at < table + entries * entrySize; at += entrySize) {
      if (head.readUInt32LE(at) !== ELF_INTERPRETER_SEGMENT) continue;
      const start = head.readUInt32LE(at + 8);
      return head.toString('utf8', start, start + head.readUInt32LE(at + 32) - 1);
    }
    return undefined;
  } catch {
    return '';
  }
}

function copyBinary(source: Source, copy: string): Partial<Built> {
  copyFileSync(source.path, copy);
  if (process.platform !== 'linux') return {};
  const head = sliceOf({ path: copy, length: 64 * KB }, 0, 64 * KB);
  const machine = ELF_MACHINES[process.arch];
  // The sandbox would refuse all of its system calls, and that would pass for a crash.
  if (head.length < 64 || head.toString('latin1', 1, 4) !== 'ELF' || (machine && head.readUInt16LE(18) !== machine)) {
    throw new MaxnError(`${source.name} is not a program for this machine (64-bit Linux on ${process.arch})`);
  }
  const loader = loaderOf(head);
  return { isStatic: loader === undefined, runtimeFolders: loader ? [loader] : [] };
}

function stageScript({ source, stage }: BuildContext): Partial<Built> {
  const [, interpreter, named] = /^#!\s*(\S+)(?:[ \t]+(?:-S[ \t]+)?([^-\s]\S*))?/.exec(source.text) ?? [];
  if (!interpreter) throw new MaxnError(`${source.name} is neither a binary nor a script with a #! line`);
  const wanted = interpreter.endsWith('/env') && named ? named : interpreter;
  const found = findOnPath(wanted);
  if (!found) throw new MaxnError(`${source.name} needs ${wanted}, which is not installed`);
  // `env` would search the sandbox's PATH, not the user's.
  const text = wanted === named ? source.text.replace(/^#!.*/, (line) => line.replace(named, () => found)) : undefined;
  stage('maxn-main', text);
  return { runtimeFolders: foldersAround(found) };
}

/** Runs from a copy, so the file needs no x bit and may be rebuilt while it is being graded. */
export const executable: Language = {
  id: 'executable',
  name: 'executable',
  extensions: [],
  allowance: NO_ALLOWANCE,
  flags: [],
  outOfMemory: NATIVE_OUT_OF_MEMORY,
  locate: async () => ({ executable: '/usr/bin/env', version: 'none needed', folders: [] }),
  async build(context) {
    const { source, folder } = context;
    const copy = join(folder, 'maxn-main');
    const facts = source.text === '' ? copyBinary(source, copy) : stageScript(context);
    chmodSync(copy, 0o755);
    return { entry: 'maxn-main', command: 'run as it is', isRunnableInPlace: isExecutable(source.path), ...facts };
  },
  launch: ({ folder, entry }) => [join(folder, entry)],
};

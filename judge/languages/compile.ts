import { dirname, join } from 'node:path';
import { readableText, sliceOf } from '../files/content.ts';
import { makeWritableFolder } from '../files/places.ts';
import { removeTree } from '../files/scratch.ts';
import { formatBytes, formatMs, KB, MB } from '../model/units.ts';
import { type AccessRequest, planAccess } from '../sandbox/access.ts';
import { type Limit, type Outcome, type RunLimits, release } from '../sandbox/launcher.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { CompileError, type CompileOptions, type Toolchain } from './language.ts';

export interface Compiler extends Pick<AccessRequest, 'broad' | 'secrets'> {
  sandbox: Sandbox;
  toolchain: Toolchain;
  /** Where it may write. */
  folder: string;
  cpuMs: number;
  memoryMB: number;
  mayMakeLinks?: boolean;
}

const SHOWN_BYTES = 16 * KB;
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

/** A PATH that finds these tools first, and then the system's. */
export function searchPathFor(tools: string[]): string {
  const elsewhere = tools.map((tool) => dirname(tool)).filter((folder) => !SYSTEM_PATH.includes(folder));
  return [...new Set([...elsewhere, ...SYSTEM_PATH])].join(':');
}

/** All that a sandboxed program sees of the environment. Nothing of the judge's own gets through. */
export function environmentFor(toolchain: Toolchain, home: string): Record<string, string> {
  return { PATH: searchPathFor([toolchain.executable]), LANG: 'C.UTF-8', HOME: home, TMPDIR: home, ...toolchain.env };
}

function describeLimit(limit: Limit, limits: RunLimits): string {
  const descriptions: Record<Limit, string> = {
    cpu: `it took more than ${formatMs(limits.cpuMs)}`,
    wall: `it took more than ${formatMs(limits.wallMs)}, mostly asleep`,
    memory: `it used more than ${formatBytes(limits.memoryKiB * KB)} of memory`,
    output: `it printed more than ${formatBytes(limits.outputBytes)}`,
    disk: `it wrote more than ${formatBytes(limits.diskBytes)}`,
    tasks: 'it started too many processes',
  };
  return `The compiler was stopped: ${descriptions[limit]}.`;
}

function failureOf(outcome: Outcome, stdout: string, limits: RunLimits): CompileError {
  const messages = (readableText(outcome.stderr.subarray(0, SHOWN_BYTES)) || stdout.slice(0, SHOWN_BYTES)).trim();
  if (outcome.limit) return new CompileError(`${describeLimit(outcome.limit, limits)}\n${messages}`.trim(), true);
  return new CompileError(messages || `The compiler ended with ${outcome.signal ?? `status ${outcome.exitCode}`}.`);
}

/** Runs one step of a build in the sandbox. */
export async function compile(compiler: Compiler, argv: string[], options: CompileOptions = {}): Promise<string> {
  const { sandbox, toolchain, folder, cpuMs, memoryMB, broad, secrets, mayMakeLinks } = compiler;
  const temporary = join(folder, '.temporary');
  makeWritableFolder(temporary);
  const limits: RunLimits = {
    cpuMs,
    wallMs: 2 * cpuMs,
    memoryKiB: memoryMB * KB,
    stackKiB: 64 * KB,
    outputBytes: 16 * MB,
    diskBytes: 1024 * MB,
  };
  const writable = [folder, ...(options.writable ?? [])];
  const outcome = await sandbox.run(
    {
      argv,
      env: { ...environmentFor(toolchain, temporary), ...options.env },
      folder: options.folder ?? folder,
      forks: 'any',
      access: planAccess({ broad, exact: options.readable ?? [], writable, secrets }),
      readsProcSelf: true,
      mayMakeLinks,
      limits,
    },
    Buffer.from(options.stdin ?? ''),
  );
  const stdout = sliceOf(outcome.stdout, 0, MB).toString();
  release(outcome);
  removeTree(temporary);
  if (outcome.limit || outcome.exitCode !== 0) throw failureOf(outcome, stdout, limits);
  return stdout;
}

// Programs inherit the judge's hard limit on the size of the stack, and can't be given more.
import { spawnSync } from 'node:child_process';
import { DEFAULT_LIMITS } from '../model/limits.ts';
import { formatBytes, KB } from '../model/units.ts';

const REMEDY =
  process.platform === 'darwin'
    ? 'macOS allows no more'
    : 'start maxn where "ulimit -Hs" is unlimited (see limits.conf, LimitSTACK= or docker --ulimit stack=-1)';

let hardLimitKiB: number | undefined;

/** Node has no getrlimit, so a shell is asked. */
function readHardLimitKiB(): number {
  const { stdout } = spawnSync('/bin/sh', ['-c', 'ulimit -H -s'], { encoding: 'utf8' });
  return Number(stdout) || Infinity;
}

/** The cause and the remedy, if programs can't have a stack of this size. */
export function stackShortfall(wantedKiB = DEFAULT_LIMITS.memoryMB * KB): string | undefined {
  hardLimitKiB ??= readHardLimitKiB();
  if (hardLimitKiB >= wantedKiB) return undefined;
  const [given, wanted] = [hardLimitKiB, wantedKiB].map((size) => formatBytes(size * KB));
  return `this machine's hard limit keeps the stack to ${given} instead of ${wanted}; ${REMEDY}`;
}

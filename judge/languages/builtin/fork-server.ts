// Links drivers/fork-server.c into the programs that maxn compiles, so that they can run warm.
import { asset } from '../../files/places.ts';
import { type Build, type BuildContext, CompileError, type WarmLaunch } from '../language.ts';
import { launchBinary } from './native.ts';
import { ownObject } from './own-object.ts';

/** These keep the compiler from adding calls to the C library. */
const FLAGS = ['-O1', '-fPIC', '-ffreestanding', '-fno-stack-protector', '-x', 'c'];

/** None for a build with sanitizers, and none where the compiler can't build it. `flags` are the program's. */
export async function forkServerObjects(context: BuildContext, compiler: string, flags: string[]): Promise<string[]> {
  if (process.platform !== 'linux' || context.sanitize || flags.some((flag) => flag.startsWith('-fsanitize')))
    return [];
  const target = flags.filter((flag) => /^(-m(32|64|x32)$|--target=)/.test(flag));
  return ownObject(context, [compiler, ...target, ...FLAGS], asset('drivers/fork-server.c')).then(
    (object) => [object],
    (error) => (error instanceof CompileError ? [] : Promise.reject(error)),
  );
}

export async function launchForkServer(build: Build): Promise<WarmLaunch | undefined> {
  return build.hasForkServer
    ? { argv: launchBinary(build), forks: 'marked', env: { MAXN_FORK_SERVER: '1' } }
    : undefined;
}

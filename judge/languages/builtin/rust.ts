import { dirname, join } from 'node:path';
import { findOnPath } from '../../files/places.ts';
import { allowance } from '../../model/limits.ts';
import {
  type Build,
  type BuildContext,
  type Built,
  CompileError,
  firstThatBuilds,
  type Language,
} from '../language.ts';
import { askTool, findTool, firstLine, partsOfPrefix } from '../toolchain.ts';
import { forkServerObjects, launchForkServer } from './fork-server.ts';
import { missingCrateAdvice } from './missing-library.ts';
import { BINARY, dependenciesIn, launchBinary, markExecutable, NATIVE_OUT_OF_MEMORY } from './native.ts';

const EDITIONS = ['2021', '2018', '2024', '2015'];

/** What rustc calls a source on its stdin. That is how a decoded text still finds the modules beside its file. */
const STDIN_NAME = '<anon>';

/** Rust 1.73 moved the message to a line of its own. */
const PANICS = [
  /panicked at (?<file>.+?):(?<line>\d+):\d+:\n(?<message>.*)/,
  /panicked at '(?<message>.*)', (?<file>.+?):(?<line>\d+):\d+$/m,
];

async function buildWith(context: BuildContext, edition: string[], notes: string[]): Promise<Built> {
  const { source, toolchain, folder } = context;
  const flags = [
    ...context.flags,
    ...edition,
    ...(context.sanitize ? ['-Coverflow-checks', '-Cdebug-assertions'] : []),
  ];
  const outputs = ['--crate-name', BINARY, '--out-dir', folder, '--emit', 'link,dep-info', '--cap-lints', 'allow'];
  const beside = dirname(source.path);
  // rustc links with the system's cc, unless its flags choose another target.
  const compiler = flags.some((flag) => flag.startsWith('--target')) ? undefined : findOnPath('/usr/bin/cc');
  const forkServer = compiler ? await forkServerObjects(context, compiler, []) : [];
  const argv = [toolchain.executable, '-', ...flags, ...outputs, ...forkServer.map((path) => `-Clink-arg=${path}`)];
  try {
    await context.compile(argv, { stdin: source.text, folder: beside, readable: forkServer });
  } catch (error) {
    if (error instanceof CompileError) error.message = error.message.replaceAll(STDIN_NAME, () => source.name);
    throw error;
  }
  const dependencies = dependenciesIn(context, `${BINARY}.d`, beside);
  return {
    entry: markExecutable(context),
    command: `rustc ${flags.join(' ')}`,
    notes,
    dependencies,
    stagedAs: STDIN_NAME,
    hasForkServer: forkServer.length > 0,
  };
}

function findCrash(stderr: string, { source }: Build): string | undefined {
  const panic = PANICS.map((pattern) => pattern.exec(stderr)?.groups).find(Boolean);
  if (!panic) return /has overflowed its stack/.test(stderr) ? 'stack overflow' : undefined;
  const { message, file, line } = panic;
  if (/(^|\/)library\/(core|alloc|std)\//.test(file!)) return message;
  return `${message} at ${file === STDIN_NAME ? source.name : file}:${line}`;
}

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  allowance: allowance(1, 0, 1, 16),
  flags: ['-O'],
  compileMs: 40_000,
  emptyProgram: 'fn main() {}\n',
  outOfMemory: NATIVE_OUT_OF_MEMORY,
  deadThread: /^thread '.*' (\(\d+\) )?panicked at /m,
  stackOverflow: /thread 'main'.* has overflowed its stack/,
  async locate() {
    const found = findTool(['rustc'], 'Rust, for example with rustup');
    const [sysroot, version] = await Promise.all([askTool(found, '--print', 'sysroot'), askTool(found, '--version')]);
    return { executable: join(sysroot, 'bin/rustc'), version: firstLine(version), folders: partsOfPrefix(sysroot) };
  },
  build(context) {
    if (context.flags.some((flag) => flag.startsWith('--edition'))) return buildWith(context, [], []);
    return firstThatBuilds(
      EDITIONS.map((year, at) => ({
        build: () => buildWith(context, [`--edition=${year}`], at === 0 ? [] : [`built as edition ${year}`]),
      })),
    );
  },
  launch: launchBinary,
  launchWarm: launchForkServer,
  findCrash,
  adviseOn: missingCrateAdvice,
};

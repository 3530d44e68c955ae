import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allowance } from '../../model/limits.ts';
import type { BuildContext, Built, Language } from '../language.ts';
import { askTool, findTool } from '../toolchain.ts';
import { describeCrash } from './crash.ts';
import { BINARY, launchBinary, markExecutable, NATIVE_OUT_OF_MEMORY } from './native.ts';

const OFFLINE = { GOTOOLCHAIN: 'local', GOPROXY: 'off', GOWORK: 'off', GO111MODULE: 'on', CGO_ENABLED: '0' };

/** The name in the package clause, which only comments may precede. */
const PACKAGE_NAME = /^((?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*package\s+)([^\s;/]+)/;

function writeSettings({ toolchain, folder }: BuildContext): void {
  // Without a module of its own, Go would take one from the folders above, or keep to the language of 1.21.
  const release = /go(\d+\.\d+)/.exec(toolchain.version)?.[1];
  writeFileSync(join(folder, 'go.mod'), `module solution\n${release ? `go ${release}\n` : ''}`);
  // With telemetry on, Go starts a background process, and the sandbox's refusal shows among the compiler's messages.
  mkdirSync(join(folder, 'go/telemetry'), { recursive: true });
  writeFileSync(join(folder, 'go/telemetry/mode'), 'off');
}

async function build(context: BuildContext): Promise<Built> {
  const { source, toolchain, flags, cache, folder } = context;
  writeSettings(context);
  // Exercises that share a project each get a package of their own, and only `main` makes a program.
  const text = source.text.replace(PACKAGE_NAME, '$1main');
  const staged = context.stage('maxn-main.go', text);
  const companions = source.extras?.companions ?? [];
  const others = companions.map((path, at) => context.stage(`companion-${at}.go`, readFileSync(path, 'utf8')));
  // Builds can share this: without cgo, building runs none of a solution's code.
  const packages = cache.folderFor('go-packages', toolchain);
  // A plain -trimpath would have the standard library built again where it comes ready-made.
  const shortPaths = `-gcflags=command-line-arguments="-trimpath=${folder}"`;
  const argv = [toolchain.executable, 'build', shortPaths, ...flags, '-o', BINARY, staged, ...others];
  await context.compile(argv, { env: { GOCACHE: packages, XDG_CONFIG_HOME: folder }, writable: [packages] });
  return {
    entry: markExecutable(context),
    command: ['go build', ...flags].join(' '),
    notes: text === source.text ? [] : ['built as package main'],
    dependencies: companions,
    isStatic: true,
  };
}

export const go: Language = {
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  allowance: allowance(1, 2000, 1, 512),
  flags: [],
  // A first build also compiles the parts of the standard library that it uses.
  compileMs: 120_000,
  emptyProgram: 'package main\n\nfunc main() {}\n',
  outOfMemory: NATIVE_OUT_OF_MEMORY,
  async locate() {
    const found = findTool(['go'], 'Go, for example with "apt install golang-go"');
    const [root = '', version = ''] = (await askTool(found, 'env', 'GOROOT', 'GOVERSION')).split('\n');
    return { executable: join(root, 'bin/go'), version, folders: [root], env: { GOROOT: root, ...OFFLINE } };
  },
  build,
  launch: launchBinary,
  findCrash: (stderr, build) => describeCrash(stderr, build, /^(?:panic|fatal error): (.+)/m, /maxn-main\.go:(\d+)/),
};

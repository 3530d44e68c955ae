import { join } from 'node:path';
import { allowance } from '../../model/limits.ts';
import type { Language } from '../language.ts';
import { askTool, findTool } from '../toolchain.ts';
import { BINARY, launchBinary, markExecutable, NATIVE_OUT_OF_MEMORY } from './native.ts';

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
    const env = { GOROOT: root, GO111MODULE: 'off', GOTOOLCHAIN: 'local', GOPROXY: 'off', CGO_ENABLED: '0' };
    return { executable: join(root, 'bin/go'), version, folders: [root], env };
  },
  async build(context) {
    const { toolchain, flags, cache } = context;
    // Builds can share this: without cgo, building runs none of a solution's code.
    const packages = cache.shelf('go-packages', toolchain);
    const argv = [toolchain.executable, 'build', '-trimpath', ...flags, '-o', BINARY, context.stage('maxn-main.go')];
    await context.compile(argv, { env: { GOCACHE: packages }, writable: [packages] });
    return { entry: markExecutable(context), command: ['go build', ...flags].join(' '), isStatic: true };
  },
  launch: launchBinary,
  findCrash(stderr, { source }) {
    const cause = /^(?:panic|fatal error): (.+)/m.exec(stderr)?.[1];
    const line = /maxn-main\.go:(\d+)/.exec(stderr)?.[1];
    return cause && line && `${cause} at ${source.name}:${line}`;
  },
};

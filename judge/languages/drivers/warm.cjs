// Runs one JavaScript program many times, each in a new V8 context with its own globals and modules.
// Usage: warm.cjs FILES, where FILES is a JSON array of what to load, the main file last.
// sandbox/supervisor/warm.c describes the messages on descriptor 3. The program gets the real `fs` and descriptors.
const { Console } = require('node:console');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { dirname } = require('node:path');
const { Readable, Writable } = require('node:stream');
const vm = require('node:vm');

const CHANNEL = 3;
const STREAMS = ['/dev/stdin', '/dev/stdout'];
const EXIT = Symbol('process.exit');

/** @type {string[]} */
const files = JSON.parse(String(process.argv[2]));
const spareStreams = STREAMS.map((path) => `/proc/self/fd/${fs.openSync(path, 'r')}`);
const scripts = new Map();

/** Node's own globals, such as Buffer and setTimeout, which a new context lacks. */
const NODE_GLOBALS = ['Buffer', 'TextDecoder', 'TextEncoder', 'URL', 'performance', 'structuredClone', 'queueMicrotask']
  .concat(['Timeout', 'Interval', 'Immediate'].flatMap((kind) => [`set${kind}`, `clear${kind}`]))
  .map((name) => [name, Reflect.get(globalThis, name)]);

/** @typedef {EventEmitter & { exitCode?: number, stdout?: any, stderr?: any }} OwnProcess */

/** @type {{ process: OwnProcess, status?: number, hasDrained?: boolean } | undefined} */
let current;

/** @type {(size: number) => Buffer} */
function receive(size) {
  const bytes = Buffer.allocUnsafe(size);
  for (let done = 0; done < size; ) done += fs.readSync(CHANNEL, bytes, done, size - done, null) || process.exit(1);
  return bytes;
}

/** Node has no dup2. A file that is opened gets the lowest free number. @type {(stream: number, path: string) => void} */
function reopen(stream, path) {
  fs.closeSync(stream);
  if (fs.openSync(path, stream === 0 ? 'r' : 'r+') !== stream) process.exit(1);
}

/** Whatever the program prints after process.exit doesn't count. @type {(status: unknown) => void} */
function finishRun(status) {
  if (!current || current.status !== undefined) return;
  current.status = Number(status ?? 0) & 255;
  reopen(1, '/dev/null');
}

/** @type {(target: object, name: string, make: () => unknown) => void} */
function defineLazily(target, name, make) {
  let value;
  Object.defineProperty(target, name, {
    configurable: true,
    get: () => (value ??= make()),
    set: (given) => (value = given),
  });
}

/** @type {(args: string[]) => OwnProcess} */
function processFor(args) {
  const { platform, arch, version, versions, hrtime, nextTick, cwd, memoryUsage, uptime } = process;
  /** @type {OwnProcess} */
  const own = Object.assign(new EventEmitter(), {
    platform,
    arch,
    version,
    versions,
    hrtime,
    nextTick,
    cwd,
    memoryUsage,
    uptime,
  });
  const exit = (status = own.exitCode) => {
    own.exitCode = status;
    own.emit('exit', status ?? 0);
    finishRun(own.exitCode);
    throw EXIT;
  };
  /** @type {(fd: number) => Writable} */
  const writer = (fd) =>
    Object.assign(new Writable({ write: (bytes, _, done) => done(void fs.writeSync(fd, bytes)) }), { fd });
  // Nothing is read until it is asked for, since a program may take only `process.stdin.fd`.
  function* input() {
    yield fs.readFileSync(0);
  }
  defineLazily(own, 'stdin', () => Object.assign(Readable.from(input(), { objectMode: false }), { fd: 0 }));
  defineLazily(own, 'stdout', () => writer(1));
  defineLazily(own, 'stderr', () => writer(2));
  return Object.assign(own, { argv: [process.execPath, files.at(-1), ...args], env: { ...process.env }, exit });
}

/** @type {(args: string[]) => void} */
function start(args) {
  const own = processFor(args);
  current = { process: own };
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  Object.assign(context, Object.fromEntries(NODE_GLOBALS), { process: own, global: context });
  defineLazily(context, 'console', () => new Console(own.stdout, own.stderr));

  const modules = new Map();
  const main = { exports: {} };
  const load = (/** @type {string} */ path) => {
    if (path === 'process' || path === 'node:process') return own;
    if (!path.startsWith('/')) return require(path);
    if (modules.has(path)) return modules.get(path).exports;
    const module = path === files.at(-1) ? main : { exports: {} };
    modules.set(path, module);
    scriptAt(path).runInContext(context).call(module.exports, module.exports, load, module, path, dirname(path));
    return module.exports;
  };
  load.main = main;
  for (const file of files) load(file);
}

/** @type {(path: string) => vm.Script} */
function scriptAt(path) {
  if (!scripts.has(path)) {
    const code = fs.readFileSync(path, 'utf8').replace(/^#!/, '//');
    scripts.set(path, new vm.Script(`(function (exports, require, module, __filename, __dirname) {${code}\n})`));
  }
  return scripts.get(path);
}

/** Node has nothing left to do, which is when a program would end. */
function onIdle() {
  if (current && current.status === undefined && !current.hasDrained) {
    current.hasDrained = true;
    setImmediate(() => current?.process.emit('beforeExit', 0));
    return;
  }
  if (current) {
    if (current.status === undefined) current.process.emit('exit', current.process.exitCode ?? 0);
    finishRun(current.process.exitCode);
    fs.writeSync(CHANNEL, new Uint32Array([Number(current.status) << 8, 0]));
  }
  const args = receive(receive(4).readUInt32LE()).toString().split('\0').slice(0, -1);
  for (const [stream, path] of spareStreams.entries()) reopen(stream, path);
  setImmediate(start, args);
}

process.on('uncaughtException', () => finishRun(1));
process.on('unhandledRejection', () => finishRun(1));
process.on('beforeExit', onIdle);

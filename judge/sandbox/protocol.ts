// The supervisor's wire format, as supervisor/supervisor.h defines it. Numbers are little-endian.
import { constants } from 'node:os';
import type { Content } from '../files/content.ts';
import { KEPT_BYTES, type Limit, NO_BYTES, type Outcome, type Pipes, type Program } from './launcher.ts';

const MESSAGE = { program: 1, run: 2, pipes: 3 };
const INPUT = { bytes: 0, path: 1, pipes: 2 };
const FIRST_PIPE_FD = 200;
const FLAG = { readsProcSelf: 1, warm: 2, outputCountsStderr: 4, mayMakeLinks: 8 };
const ENDING = { exited: 0, signalled: 1, cancelled: 2, notStarted: 3, notSaved: 4 };
const LIMITS: (Limit | null)[] = [null, 'cpu', 'wall', 'memory', 'output', 'tasks', 'disk'];
const LIMIT_STARVED = 7;
const REPLY_BYTES = 56;

export const GREETING_BYTES = 12;

export interface Greeting {
  landlockVersion: number;
  isolated: boolean;
  seesChildren: boolean;
}

export interface Reply {
  /** How many bytes it took up. */
  size: number;
  outcome: Outcome;
  /** The error code, such as ENOENT, if the program never started. */
  startError: string | undefined;
  /** The error code if its long output could not be written to the spill folder. */
  saveError: string | undefined;
  /** It was stopped after waiting for a core for many times its wall limit. */
  starved: boolean;
}

export function decodeGreeting(bytes: Buffer): Greeting {
  return {
    landlockVersion: bytes.readUInt32LE(0),
    isolated: bytes.readUInt32LE(4) === 1,
    seesChildren: bytes.readUInt32LE(8) === 1,
  };
}

export function encodeProgram(program: Program): Buffer {
  const { argv, env, folder, access, limits } = program;
  const tagged = (tag: string, texts: string[]): string => texts.map((text) => `${tag}${text}\0`).join('');
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const command = tagged('a', argv) + tagged('e', variables) + tagged('c', [folder]);
  const paths = tagged('r', access.readable) + tagged('l', access.listable) + tagged('w', access.writable);
  const strings = Buffer.from(command + paths);

  const header = Buffer.alloc(60);
  let at = header.writeUInt32LE(MESSAGE.program);
  const { cpuMs, wallMs, memoryKiB, stackKiB, outputBytes, diskBytes } = limits;
  for (const limit of [cpuMs * 1000, wallMs * 1000, memoryKiB, stackKiB, outputBytes, diskBytes]) {
    at = header.writeBigUInt64LE(BigInt(Math.round(limit)), at);
  }
  const flags =
    (program.readsProcSelf ? FLAG.readsProcSelf : 0) |
    (program.isWarm ? FLAG.warm : 0) |
    (limits.outputCountsStderr ? FLAG.outputCountsStderr : 0) |
    (program.mayMakeLinks ? FLAG.mayMakeLinks : 0);
  at = header.writeUInt32LE(flags, at);
  header.writeUInt32LE(strings.length, at);
  return Buffer.concat([header, strings]);
}

/** The supervisor answers it with an empty run reply. */
export const PIPES_REQUEST = Buffer.from([MESSAGE.pipes, 0, 0, 0]);

export function pipesOf(supervisorId: number): [string, string] {
  return [`/proc/${supervisorId}/fd/${FIRST_PIPE_FD}`, `/proc/${supervisorId}/fd/${FIRST_PIPE_FD + 1}`];
}

function encodeInput(input: Content | Pipes): [kind: number, body: Buffer] {
  if (Buffer.isBuffer(input)) return [INPUT.bytes, input];
  if ('path' in input) return [INPUT.path, Buffer.from(input.path)];
  return [INPUT.pipes, Buffer.from(`${input.stdin}\0${input.stdout}`)];
}

export function encodeRun(id: number, input: Content | Pipes, warmArgs: string[]): Buffer[] {
  const [kind, body] = encodeInput(input);
  const args = warmArgs.length > 0 ? Buffer.from(`${warmArgs.join('\0')}\0`) : NO_BYTES;
  const header = Buffer.allocUnsafe(20);
  header.writeUInt32LE(MESSAGE.run, 0);
  header.writeUInt32LE(id, 4);
  header.writeUInt32LE(kind, 8);
  header.writeUInt32LE(body.length, 12);
  header.writeUInt32LE(args.length, 16);
  return [header, args, body];
}

function nameOf(numbers: object, number: number): string | undefined {
  return Object.entries(numbers).find(([, value]) => value === number)?.[0];
}

/** The reply at the start of `bytes`, or undefined until all of it has arrived. */
export function decodeReply(bytes: Buffer, spillFolder: string): Reply | undefined {
  if (bytes.length < REPLY_BYTES) return undefined;
  const wide = (at: number): number => bytes.readUIntLE(at, 6);
  const stdoutSize = wide(40);
  const stdoutEnd = REPLY_BYTES + Math.min(stdoutSize, KEPT_BYTES.stdout);
  const size = stdoutEnd + Math.min(wide(48), KEPT_BYTES.stderrHead + KEPT_BYTES.stderrTail);
  if (bytes.length < size) return undefined;

  const ending = bytes.readUInt32LE(4);
  const code = bytes.readUInt32LE(8);
  const limit = LIMITS[bytes.readUInt32LE(12)] ?? null;
  const spilled = stdoutSize > KEPT_BYTES.stdout && limit !== 'output';
  const outcome: Outcome = {
    cancelled: ending === ENDING.cancelled,
    exitCode: ending === ENDING.exited ? code : null,
    signal: ending === ENDING.signalled ? (nameOf(constants.signals, code) ?? `signal ${code}`) : null,
    limit,
    cpuMs: wide(16) / 1000,
    wallMs: wide(24) / 1000,
    memoryKiB: wide(32),
    stdout: spilled
      ? { path: `${spillFolder}/${bytes.readUInt32LE(0)}`, length: stdoutSize }
      : bytes.subarray(REPLY_BYTES, stdoutEnd),
    stderr: bytes.subarray(stdoutEnd, size),
  };
  const errorIf = (wanted: number): string | undefined =>
    ending === wanted ? (nameOf(constants.errno, code) ?? `error ${code}`) : undefined;
  const starved = bytes.readUInt32LE(12) === LIMIT_STARVED;
  return { size, outcome, startError: errorIf(ENDING.notStarted), saveError: errorIf(ENDING.notSaved), starved };
}

// One run of a tracer: a validator that is linked with tracer/ in place of testlib.
import { MB } from '../../model/units.ts';
import { command } from './script.ts';

/** The most that one drawn input may hold. A string has a cell for each letter. */
export const LARGEST_INPUT = { cells: 12_000_000, bytes: 64 * MB };

/** What one place in the validator read during a run. A string's value is its length. */
export interface SiteReport {
  key: string;
  name: string;
  /** `end` is a test for the end of a line or of the input. It is empty where the run didn't reach the site. */
  kind: 'integer' | 'real' | 'string' | 'end' | '';
  isUnbounded: boolean;
  hasOpenAlphabet: boolean;
  startsCases: boolean;
  /** How many words or single letters it can read, or 0. */
  choices: number;
  reads: number;
  cells: number;
  /** The number of its last read among all reads. */
  lastTurn: number;
  /** The most values that it read between two sentinels. */
  mostRounds: number;
  least: number;
  most: number;
  lowerBound: number;
  upperBound: number;
}

export interface Read {
  site: number;
  /** Its number among all reads. */
  turn: number;
  line: number;
  lowerBound: number;
  upperBound: number;
  value: number;
  text: string;
}

export interface Trace {
  /** An `overrun` grew past its limits, and a `stopped` run met the sandbox's. */
  status: 'valid' | 'refused' | 'overrun' | 'stopped';
  /** Tells the validator's checks apart. */
  check: string;
  message: string;
  /** How many reads and checks it got through. */
  steps: number;
  sites: SiteReport[];
  usedMs: number;
  /** Only with `logs`. */
  reads: Read[];
  /** Only with `prints`. */
  text: string;
}

export interface Script {
  commands: readonly string[];
  /** Values are read from this, and not drawn. */
  input?: string;
  seed?: number;
  /** A failed check doesn't end the run. */
  isLenient?: boolean;
  prints?: boolean;
  logs?: boolean;
  mostReads?: number;
  /** Starting the tracer would take longer than the run itself. */
  isSmall?: boolean;
}

/** Runs the tracer on this stdin. It gives no stdout if it met a limit. */
export type StartTracer = (stdin: Buffer, isSmall?: boolean) => Promise<{ stdout: Buffer | undefined; usedMs: number }>;

const STOPPED: Omit<Trace, 'usedMs'> = {
  status: 'stopped',
  check: '',
  message: 'the validator takes too long',
  steps: 0,
  sites: [],
  reads: [],
  text: '',
};

function readOf(line: string, turn: number): Read {
  const words = line.split(' ', 5);
  const [site, row, lowerBound, upperBound, value] = words.map(Number) as [number, number, number, number, number];
  return { site, turn, line: row, lowerBound, upperBound, value, text: line.slice(words.join(' ').length + 1) };
}

/** It is read from its end, since a validator may print something of its own first. */
function parse(output: Buffer): typeof STOPPED | undefined {
  const lastLine = output.lastIndexOf('\n', -2);
  const lengths = /^\n(\d+) (\d+) (\d+)\n$/.exec(output.toString('latin1', Math.max(0, lastLine)));
  if (!lengths) return undefined;
  const json = lastLine - Number(lengths[3]);
  const log = json - Number(lengths[2]);
  return {
    ...JSON.parse(output.toString('latin1', json, lastLine)),
    reads: output.toString('utf8', log, json).split('\n').slice(0, -1).map(readOf),
    text: output.toString('utf8', log - Number(lengths[1]), log),
  };
}

export class Tracer {
  /** Sites are numbered by their place here. Any other that a run meets comes after these. */
  keys: readonly string[];
  readonly #start: StartTracer;

  constructor(start: StartTracer, keys: readonly string[] = []) {
    this.#start = start;
    this.keys = keys;
  }

  async run(script: Script): Promise<Trace> {
    const { commands, input, seed = 0, isLenient = false, prints = false, logs = false } = script;
    const reads = input !== undefined;
    const limits = reads ? [2 ** 40, 2 ** 40] : [script.mostReads ?? LARGEST_INPUT.cells, LARGEST_INPUT.bytes];
    const header = command(reads, isLenient, prints, logs, seed, ...limits);
    const lines = [header, ...this.keys.map((key) => command('site', key)), ...commands, 'end', input ?? ''];
    const { stdout, usedMs } = await this.#start(Buffer.from(lines.join('\n')), script.isSmall);
    const unreadable = { ...STOPPED, status: 'refused', message: 'it ends without a result' } as const;
    return { ...(stdout ? (parse(stdout) ?? unreadable) : STOPPED), usedMs };
  }
}

export function cellsIn({ sites }: Trace): number {
  return sites.reduce((sum, { cells }) => sum + cells, 0);
}

// The results folder.
import { randomBytes } from 'node:crypto';
import { cpus, release, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { makeWritableFolder, packageVersion, userFolder } from '../files/places.ts';
import { writeWhole } from '../files/write.ts';
import type { Runtime } from '../languages/runtime.ts';
import { causeOf, MaxnError } from '../model/errors.ts';
import type { Emit } from '../model/events.ts';
import type { Machine, RecordHeader } from '../model/records.ts';
import { MB } from '../model/units.ts';

export function resultsFolderFor(given: string | undefined): string {
  return resolve(given ?? (process.env.MAXN_RESULTS || 'results'));
}

/**
 * A folder that was asked for has to work. The default gives way to the user's state folder, and then
 * to `lastResort`, so that grading works where the current folder is read-only.
 */
export function openResultsFolder(given: string | undefined, lastResort: string): string {
  const wanted = resultsFolderFor(given);
  const isDefault = given === undefined && !process.env.MAXN_RESULTS;
  let firstError: unknown;
  for (const folder of isDefault ? [wanted, join(userFolder('state'), 'results'), lastResort] : [wanted]) {
    try {
      return makeWritableFolder(folder);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw new MaxnError(`can't write results to ${wanted}: ${causeOf(firstError)}`);
}

export function newRecordId(kind: string, started: Date): string {
  return `${started.toISOString().replace(/[-:]|\.\d+/g, '')}-${kind}-${randomBytes(3).toString('hex')}`;
}

export function describeMachine(): Machine {
  const cores = cpus();
  return {
    os: `${process.platform} ${release()}`,
    arch: process.arch,
    cpu: cores[0]?.model ?? 'unknown',
    cores: cores.length,
    memoryMB: Math.round(totalmem() / MB),
    node: process.version,
  };
}

export function recordHeader(id: string, started: Date, timeScale: number): RecordHeader {
  return {
    format: 1,
    id,
    startedAt: started.toISOString(),
    elapsedMs: Date.now() - started.getTime(),
    maxnVersion: packageVersion(),
    machine: describeMachine(),
    timeScale,
  };
}

/** The record appears whole or not at all. Returns its path. */
export function saveRecord(folder: string, record: RecordHeader): string {
  const path = join(folder, `${record.id}.json`);
  try {
    writeWhole(path, `${JSON.stringify(record)}\n`);
    return path;
  } catch (error) {
    throw new MaxnError(`can't write the record ${path}: ${causeOf(error)}`);
  }
}

interface RecorderOptions {
  results?: string;
  signal?: AbortSignal;
  onEvent?: Emit;
}

/** The record of one operation. */
export class Recorder {
  readonly #runtime: Runtime;
  readonly #started: Date;
  readonly #options: RecorderOptions;
  #folder: string | undefined;
  #id: string | undefined;

  constructor(runtime: Runtime, started: Date, options: RecorderOptions) {
    this.#runtime = runtime;
    this.#started = started;
    this.#options = options;
  }

  /** Creates the results folder, so an operation that will write there calls this early. */
  folder(): string {
    this.#folder ??= openResultsFolder(this.#options.results, join(this.#runtime.cache.root, 'results'));
    return this.#folder;
  }

  id(kind: string): string {
    this.#id ??= newRecordId(kind, this.#started);
    return this.#id;
  }

  save<Kind extends string, Body>(kind: Kind, body: Body): RecordHeader & { kind: Kind } & Body {
    this.#options.signal?.throwIfAborted();
    return this.#save(kind, body, this.#runtime.emit);
  }

  /** For an operation that was aborted. It will reject with the signal's reason, so a failure here is a warning. */
  saveAfterAbort(kind: string, body: object): void {
    // The runtime passes on no event after an abort.
    const emit: Emit = (event) => this.#options.onEvent?.(event);
    try {
      this.#save(kind, body, emit);
    } catch (error) {
      emit({ type: 'warning', message: causeOf(error) });
    }
  }

  #save<Kind extends string, Body>(kind: Kind, body: Body, emit: Emit): RecordHeader & { kind: Kind } & Body {
    const { format, ...header } = recordHeader(this.id(kind), this.#started, this.#runtime.timeScale);
    const record = { format, kind, ...header, ...body };
    emit({ type: 'saved', path: saveRecord(this.folder(), record) });
    return record;
  }
}

import { isAbsolute, relative } from 'node:path';
import type { WriteStream } from 'node:tty';
import type { JobEvent } from '../model/events.ts';
import { type Style, safe, safeLine, styleFor } from '../report/style.ts';

type LogUpdate = ReturnType<typeof import('log-update').createLogUpdate>;

const REDRAW_MS = 80;

export function isFancy(stream: WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export function shortPath(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') || isAbsolute(near) ? path : near;
}

export function write(stream: WriteStream, bytes: string | Uint8Array): Promise<void> {
  return new Promise((done) => stream.write(bytes, () => done()));
}

/** Where a command's report and its live progress go. Piped or under NO_COLOR, it is plain text. */
export class Terminal {
  readonly style: Style;
  /** The path of the last record that was saved. */
  saved: string | undefined;
  onSaved: ((path: string) => void) | undefined;
  readonly #report: WriteStream;
  readonly #live: LogUpdate | undefined;
  #progress = '';
  #redraw: NodeJS.Timeout | undefined;

  /** Where stdout is taken, by JSON or by a program's output, the report goes to stderr. */
  static async open(stdoutIsTaken: boolean | undefined): Promise<Terminal> {
    const updater = isFancy(process.stderr) ? await import('log-update') : undefined;
    const live = updater?.createLogUpdate(process.stderr, { showCursor: true });
    return new Terminal(stdoutIsTaken ? process.stderr : process.stdout, live);
  }

  private constructor(report: WriteStream, live: LogUpdate | undefined) {
    this.style = styleFor(isFancy(report));
    this.#report = report;
    this.#live = live;
  }

  readonly onEvent = (event: JobEvent): void => {
    if (event.type === 'saved') {
      this.saved = shortPath(event.path);
      this.onSaved?.(event.path);
    }
    if (event.type === 'warning') this.complain(event.message);
    if (event.type !== 'progress' || !this.#live) return;
    const count = event.done === undefined ? '' : ` ${event.done}${event.total === undefined ? '' : `/${event.total}`}`;
    this.#progress = `${event.subject}: ${event.activity}${count}`;
    this.#redraw ??= setTimeout(() => {
      this.#redraw = undefined;
      this.#live?.(styleFor(true).dim(safeLine(this.#progress)));
    }, REDRAW_MS);
  };

  print(text: string): void {
    this.clearProgress();
    this.#report.write(`${text}\n`);
  }

  complain(message: string): void {
    this.clearProgress();
    process.stderr.write(`maxn: ${safe(message)}\n`);
  }

  printJson(document: unknown): void {
    this.clearProgress();
    process.stdout.write(`${JSON.stringify(document, null, process.stdout.isTTY ? 2 : 0)}\n`);
  }

  clearProgress(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    this.#live?.clear();
  }
}

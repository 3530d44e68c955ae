// Wall limits for programs that run without the supervisor. They follow the same rule as supervisor/watch.c.
import { execFile } from 'node:child_process';
import { MaxnError } from '../model/errors.ts';
import { formatMs } from '../model/units.ts';
import { activityOfTree } from './activity.ts';

const MOST_WALL_STRETCH = 64;
const TOOL_LIMIT_MS = 120_000;
const TOOL_POLL_MS = 100;

export function starvedError(wallMs: number): MaxnError {
  return new MaxnError(`the machine is too busy: a program spent most of ${formatMs(wallMs)} waiting for a core`);
}

/** Measures a process's wall time, less the time that it waits for a core. */
export class RunClock {
  /** Set if it waited so long that nothing can be said about its speed. */
  error: MaxnError | undefined;
  readonly #pid: string;
  readonly #limitMs: number;
  readonly #startedMs = performance.now();
  #sampledMs = 0;
  #runnableMs = 0;
  #cpuMs = 0;

  constructor(pid: number | undefined, limitMs: number) {
    this.#pid = String(pid);
    this.#limitMs = limitMs;
  }

  get usedMs(): number {
    return performance.now() - this.#startedMs - Math.max(0, this.#runnableMs - this.#cpuMs);
  }

  /** Takes a sample, so call it at short intervals. */
  isPastLimit(): boolean {
    const { state, cpuMs } = activityOfTree(this.#pid);
    const elapsedMs = performance.now() - this.#startedMs;
    if (state === 'running') this.#runnableMs += elapsedMs - this.#sampledMs;
    this.#sampledMs = elapsedMs;
    this.#cpuMs = Math.max(this.#cpuMs, cpuMs);
    if (this.usedMs > this.#limitMs) return true;
    if (elapsedMs > MOST_WALL_STRETCH * this.#limitMs) this.error ??= starvedError(elapsedMs);
    return this.error !== undefined;
  }
}

export interface ToolResult {
  failed: boolean;
  stdout: string;
  stderr: string;
  shortMessage?: string;
}

/** Runs one of the machine's own tools outside the sandbox. Throws MaxnError if it doesn't finish. */
export function runTool(
  tool: string,
  args: string[],
  env: Record<string, string> = {},
  limitMs = TOOL_LIMIT_MS,
): Promise<ToolResult> {
  return new Promise((resolve, reject) => {
    // Version managers read settings from the current folder, which may be a student's.
    const options = { cwd: '/', env: { ...process.env, LC_ALL: 'C.UTF-8', ...env } };
    const subprocess = execFile(tool, args, options, (error, stdout, stderr) => {
      clearInterval(poll);
      resolve({
        failed: error !== null,
        stdout: stdout.trimEnd(),
        stderr: stderr.trimEnd(),
        shortMessage: error?.message,
      });
    });
    subprocess.stdin?.destroy();
    const clock = new RunClock(subprocess.pid, limitMs);
    const poll = setInterval(() => {
      if (!clock.isPastLimit()) return;
      reject(clock.error ?? new MaxnError(`${tool} did not finish within ${formatMs(limitMs)}`));
      subprocess.kill('SIGKILL');
      // A child of the tool may still have the pipes open.
      for (const stream of [subprocess.stdout, subprocess.stderr]) stream?.destroy();
    }, TOOL_POLL_MS);
  });
}

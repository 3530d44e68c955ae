import { Refusal } from './refusal.ts';

const MINUTE_MS = 60_000;

/** Lets each caller do something so many times a minute, all at once if they like. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #what: string;
  /** When each caller will have their whole allowance again. */
  readonly #restedAtMs = new Map<string, number>();
  #sweepAtMs = 0;

  constructor(perMinute: number, what: string) {
    this.#perMinute = perMinute;
    this.#what = what;
  }

  /** Throws a Refusal that says how long to wait. */
  spend(caller: string, nowMs = performance.now()): void {
    this.#sweep(nowMs);
    const owedMs = Math.max((this.#restedAtMs.get(caller) ?? 0) - nowMs, 0) + MINUTE_MS / this.#perMinute;
    if (Math.floor(owedMs) > MINUTE_MS)
      throw new Refusal(
        'too-fast',
        `too many ${this.#what}: the limit is ${this.#perMinute} a minute`,
        owedMs - MINUTE_MS,
      );
    this.#restedAtMs.set(caller, nowMs + owedMs);
  }

  #sweep(nowMs: number): void {
    if (nowMs < this.#sweepAtMs) return;
    this.#sweepAtMs = nowMs + MINUTE_MS;
    for (const [caller, restedAtMs] of this.#restedAtMs) if (restedAtMs <= nowMs) this.#restedAtMs.delete(caller);
  }
}

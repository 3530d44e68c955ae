// The judge's end of a warm runtime. A request is a 32-bit length and an input. A reply is a 32-bit
// length and an output, or FAILED alone. The runtime is the solution's own process, and is not trusted.
import { MB } from '../../model/units.ts';
import { NO_BYTES } from '../../sandbox/launcher.ts';
import type { Service } from '../../sandbox/sandbox.ts';

const FAILED = 0xffffffff;
const LONGEST_OUTPUT = MB;

/** `failed` is a run that ended badly. `lost` is one that never reported, and says nothing of the solution. */
export type WarmResult = Buffer | 'failed' | 'lost';

export class WarmRuntime {
  isAlive = true;
  readonly #service: Service;
  readonly #patienceMs: number;
  readonly #waiting: ((result: WarmResult) => void)[] = [];
  #unread: Buffer = NO_BYTES;
  #watchdog: NodeJS.Timeout | undefined;

  /** A run that takes longer than `patienceMs` ends the runtime. */
  constructor(service: Service, patienceMs: number) {
    this.#service = service;
    this.#patienceMs = patienceMs;
    service.channel.on('data', (bytes: Buffer) => this.#receive(bytes));
    service.ended.then(() => this.close());
  }

  runAll(inputs: Buffer[]): Promise<WarmResult>[] {
    if (!this.isAlive) return inputs.map(async () => 'lost');
    const requests = inputs.flatMap((input) => {
      const header = Buffer.allocUnsafe(4);
      header.writeUInt32LE(input.length);
      return [header, input];
    });
    this.#service.channel.write(Buffer.concat(requests));
    const results = inputs.map(() => new Promise<WarmResult>((resolve) => this.#waiting.push(resolve)));
    this.#restartWatchdog();
    return results;
  }

  close(): void {
    this.isAlive = false;
    this.#service.close();
    clearTimeout(this.#watchdog);
    for (const resolve of this.#waiting.splice(0)) resolve('lost');
  }

  #receive(bytes: Buffer): void {
    this.#unread = this.#unread.length === 0 ? bytes : Buffer.concat([this.#unread, bytes]);
    while (this.isAlive && this.#unread.length >= 4) {
      const length = this.#unread.readUInt32LE();
      const end = length === FAILED ? 4 : 4 + length;
      if (this.#waiting.length === 0 || end > 4 + LONGEST_OUTPUT) return void this.close();
      if (this.#unread.length < end) return;
      this.#waiting.shift()!(length === FAILED ? 'failed' : this.#unread.subarray(4, end));
      this.#unread = this.#unread.subarray(end);
      this.#restartWatchdog();
    }
  }

  #restartWatchdog(): void {
    clearTimeout(this.#watchdog);
    if (this.#waiting.length > 0) this.#watchdog = setTimeout(() => this.close(), this.#patienceMs);
  }
}

interface Request<Slot> {
  alone: boolean;
  grant(slot: Slot): void;
}

/** Lends out job slots, first come first served. Work that is timed alone waits until all are free. */
export class Scheduler<Slot> {
  readonly #free: Slot[];
  readonly #size: number;
  readonly #waiting: Request<Slot>[] = [];
  #lentAlone = false;

  constructor(slots: Slot[]) {
    this.#free = slots.toReversed();
    this.#size = slots.length;
  }

  async lend<T>(alone: boolean, work: (slot: Slot) => Promise<T>): Promise<T> {
    const slot = await new Promise<Slot>((grant) => {
      this.#waiting.push({ alone, grant });
      this.#grantWaiting();
    });
    try {
      return await work(slot);
    } finally {
      this.#free.push(slot);
      this.#lentAlone = false;
      this.#grantWaiting();
    }
  }

  #grantWaiting(): void {
    for (let next = this.#waiting[0]; next && !this.#lentAlone; next = this.#waiting[0]) {
      if (this.#free.length < (next.alone ? this.#size : 1)) return;
      this.#waiting.shift();
      this.#lentAlone = next.alone;
      next.grant(this.#free.pop()!);
    }
  }
}

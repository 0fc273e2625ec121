import { type Alarms, StoreUnavailableError } from '@muruna/core';

const MAX_WAITING = 10_000;

/** A number of places, given out in order of arrival. */
export class Slots {
  readonly #alarms: Alarms;
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(count: number, alarms: Alarms) {
    this.#free = count;
    this.#alarms = alarms;
  }

  tryTake(): boolean {
    if (this.#free === 0) return false;
    this.#free--;
    return true;
  }

  take(waitMs: number): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.tryTake()) return resolve();
      const refuse = (): void => reject(new StoreUnavailableError("running requests hold the pool's connections"));
      if (this.#waiting.size >= MAX_WAITING) return refuse();
      const alarm = this.#alarms.after(waitMs, () => {
        this.#waiting.delete(admit);
        refuse();
      });
      const admit = (): void => {
        this.#waiting.delete(admit);
        this.#alarms.clear(alarm);
        resolve();
      };
      this.#waiting.add(admit);
    });
  }

  giveBack(): void {
    const [admitFirst] = this.#waiting;
    if (admitFirst === undefined) this.#free++;
    else admitFirst();
  }
}

import type { BulkheadSettings } from '../settings.ts';
import type { Call } from './call.ts';
import type { Pause } from './pause.ts';

const UNLIMITED: BulkheadSettings = { concurrency: Infinity, queue: 0 };

/** A number of places, and a bounded queue for them, first come first served. */
export class Bulkhead {
  #settings: BulkheadSettings;
  #running = 0;
  readonly #waiting = new Set<Pause>();

  constructor(settings: BulkheadSettings | false) {
    this.#settings = settings || UNLIMITED;
  }

  get running(): number {
    return this.#running;
  }

  get queued(): number {
    return this.#waiting.size;
  }

  get isQueueFull(): boolean {
    return this.#waiting.size >= this.#settings.queue;
  }

  configure(settings: BulkheadSettings | false): void {
    this.#settings = settings || UNLIMITED;
    this.#admitWaiting();
  }

  tryEnter(): boolean {
    if (this.#running >= this.#settings.concurrency) return false;
    this.#running++;
    return true;
  }

  /** Queues the call. False when it was cancelled or ran out of time first. */
  async waitToEnter(call: Call): Promise<boolean> {
    const pause = call.pause();
    this.#waiting.add(pause);
    const hasEntered = await pause.ended;
    this.#waiting.delete(pause);
    return hasEntered;
  }

  leave(): void {
    this.#running--;
    if (this.#waiting.size > 0) this.#admitWaiting();
  }

  #admitWaiting(): void {
    for (const pause of this.#waiting) {
      if (this.#running >= this.#settings.concurrency) return;
      this.#waiting.delete(pause);
      if (pause.resume()) this.#running++;
    }
  }
}

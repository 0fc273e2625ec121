import { FairQueue } from '../fair-queue.ts';
import type { BulkheadSettings } from '../settings.ts';
import type { Call } from './call.ts';
import type { Pause } from './pause.ts';

const UNLIMITED: BulkheadSettings = { concurrency: Infinity, queue: 0 };

/** A number of places, and a bounded queue for them in which the clients of the calls' requests take turns. */
export class Bulkhead {
  #settings: BulkheadSettings;
  #running = 0;
  readonly #waiting = new FairQueue<Pause>();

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

  tryEnter(isExempt = false): boolean {
    if (this.#running >= this.#settings.concurrency && !isExempt) return false;
    this.#running++;
    return true;
  }

  /** Whether the call may queue. A full queue makes room by giving up the newest call of a client that has more. */
  makeRoomFor(call: Call): boolean {
    if (!this.isQueueFull) return true;
    const excess = this.#waiting.excessOver(clientOf(call));
    if (excess === undefined) return false;
    this.#waiting.delete(excess);
    excess.interrupt();
    return true;
  }

  /** Queues the call. False when it was cancelled, ran out of time or was given up first. */
  async waitToEnter(call: Call): Promise<boolean> {
    const pause = call.pause();
    this.#waiting.add(pause, clientOf(call));
    const hasEntered = await pause.ended;
    this.#waiting.delete(pause);
    return hasEntered;
  }

  leave(): void {
    this.#running--;
    this.#admitWaiting();
  }

  #admitWaiting(): void {
    while (this.#waiting.size > 0 && this.#running < this.#settings.concurrency) {
      if (this.#waiting.take()?.resume()) this.#running++;
    }
  }
}

/** Calls made outside any request count as one client. */
function clientOf(call: Call): string {
  return call.request?.client ?? '';
}

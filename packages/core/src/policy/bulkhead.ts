import { FairQueue } from '../fair-queue.ts';
import type { BulkheadSettings } from '../settings.ts';
import type { Call } from './call.ts';
import type { Origin } from './origins.ts';
import type { Pause } from './pause.ts';

const UNLIMITED: BulkheadSettings = { concurrency: Infinity, queue: 0 };

interface Waiter {
  readonly pause: Pause;
  readonly share: Origin | undefined;
}

/** A number of slots and a bounded queue. In the queue, callers take turns, or origins for an `anyOrigin` client. */
export class Bulkhead {
  #settings: BulkheadSettings;
  #running = 0;
  readonly #waiting = new FairQueue<Waiter>();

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

  tryEnter(isExempt = false, share?: Origin): boolean {
    if (!isExempt && !this.#hasPlaceFor(share)) return false;
    this.#count(1, share);
    return true;
  }

  /** Whether the call may queue. A full queue makes room by rejecting the newest call of a caller that has more. */
  makeRoomFor(call: Call): boolean {
    if (!this.isQueueFull) return true;
    const excess = this.#waiting.excessOver(clientOf(call));
    if (excess === undefined) return false;
    this.#waiting.delete(excess);
    excess.pause.interrupt();
    return true;
  }

  /** Queues the call. False when it was cancelled, ran out of time or was pushed out of the queue. */
  async waitToEnter(call: Call, share?: Origin): Promise<boolean> {
    const waiter = { pause: call.pause(), share };
    this.#waiting.add(waiter, clientOf(call));
    const hasEntered = await waiter.pause.ended;
    this.#waiting.delete(waiter);
    return hasEntered;
  }

  leave(share?: Origin): void {
    this.#count(-1, share);
    this.#admitWaiting();
  }

  #admitWaiting(): void {
    while (this.#waiting.size > 0 && this.#running < this.#settings.concurrency) {
      const waiter = this.#waiting.takeIf(({ share }) => this.#hasPlaceFor(share));
      if (waiter === undefined) return;
      if (waiter.pause.resume()) this.#count(1, waiter.share);
    }
  }

  #hasPlaceFor(share: Origin | undefined): boolean {
    const free = this.#settings.concurrency - this.#running;
    return free > 0 && (share === undefined || share.mayEnter(free));
  }

  #count(places: number, share: Origin | undefined): void {
    this.#running += places;
    share?.count(places);
  }
}

/** Calls made outside any request count as one client. */
function clientOf(call: Call): string {
  return call.share?.key ?? call.request?.client ?? '';
}

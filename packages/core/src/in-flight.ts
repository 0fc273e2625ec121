import type { AttemptRecord, CallResult, RequestRecord, WatchedCallRecord } from './records.ts';

export interface Open {
  /** On the instance's clock. */
  readonly startedAt: number;
  /** Belongs to `InFlight`. */
  slot: number;
}

/** Its record is complete when it ends. */
export interface OpenRequest extends Open, RequestRecord {
  /** The request's upload is not holding it up, and its response has not begun. */
  readonly isAwaitingReply: boolean;
  /** Later than `startedAt` by any time that its upload took, or for which a limit delayed it. */
  readonly waitingSince: number;
}

export interface OpenCall extends Open {
  readonly request: RequestRecord | undefined;
  readonly operation: { readonly target: { readonly endpoint: string | undefined } };
  readonly latestAttempt: AttemptRecord | undefined;
  /** Set when the caller gets its value or its error. */
  readonly result: CallResult | undefined;
}

export interface OpenWatchedCall extends Open, WatchedCallRecord {}

/** What has begun and not ended, in no order. Each item stores its index, so adding and removing allocate nothing. */
export class InFlight<Item extends Open> {
  readonly items: Item[] = [];
  onEnd: ((item: Item) => void) | undefined;

  add(item: Item): void {
    item.slot = this.items.push(item) - 1;
  }

  remove(item: Item): void {
    if (this.items[item.slot] !== item) return;
    const last = this.items.pop() as Item;
    if (last !== item) {
      last.slot = item.slot;
      this.items[item.slot] = last;
    }
    this.onEnd?.(item);
  }
}

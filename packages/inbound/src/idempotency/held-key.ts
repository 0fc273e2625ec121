import { type Clock, type IdempotencyStore, type Lease, repeat, runInRequest, type Timer } from '@muruna/core';

/** A failed save is retried with backoff. The longest delay is under the 3 s that a retry waits before it declares a crash. */
export const SAVE_RETRY_MS = 250;
const MAX_SAVE_RETRY_MS = 2000;
const MAX_RENEW_INTERVAL_MS = 1000;

interface Save {
  readonly reply: Buffer | undefined;
  readonly onSettled: (isSaved: boolean) => void;
  readonly giveUpAt: number;
  retryMs: number;
}

/** A key from its claim until its reply is safely stored, or it is released. */
export class HeldKey {
  readonly #lease: Lease;
  readonly #store: IdempotencyStore;
  readonly #clock: Clock;
  readonly #stopRenewing: () => void;
  #isAbandoned = false;
  /** Set from `settle` until its outcome is known. */
  #save: Save | undefined;
  #writing: Promise<void> | undefined;
  #retry: Timer | undefined;

  constructor(lease: Lease, store: IdempotencyStore, clock: Clock) {
    this.#lease = lease;
    this.#store = store;
    this.#clock = clock;
    const intervalMs = Math.min(MAX_RENEW_INTERVAL_MS, lease.rule.leaseMs / 3);
    this.#stopRenewing = repeat(clock, intervalMs, () => store.renew(lease).catch(() => undefined));
  }

  /**
   * Stores the reply, or releases the key when there is none. It keeps trying while the store is down, for as long
   * as the record would have lived. A later call supersedes an earlier one, whose `onSettled` is then not called.
   */
  settle(reply: Buffer | undefined, onSettled: (isSaved: boolean) => void): void {
    // A renewal would claim a released key again.
    if (reply === undefined) this.#stopRenewing();
    this.#save = { reply, onSettled, giveUpAt: this.#clock.now() + this.#lease.rule.ttlMs, retryMs: SAVE_RETRY_MS };
    void this.#write();
  }

  /** Stops renewing and gives an unsaved reply one last try, because the instance is closing. */
  async abandon(): Promise<void> {
    this.#isAbandoned = true;
    this.#stopRenewing();
    await this.#write();
  }

  /** One write at a time, so that a superseded one cannot arrive last. */
  #write(): Promise<void> | undefined {
    this.#retry?.cancel();
    const save = this.#save;
    if (save === undefined) return undefined;
    this.#writing ??= this.#send(save.reply)
      .catch(() => undefined)
      .then((isSaved) => {
        this.#writing = undefined;
        return this.#save === save ? this.#conclude(save, isSaved) : this.#write();
      });
    return this.#writing;
  }

  /** `isSaved` is undefined when the store failed. */
  #conclude(save: Save, isSaved: boolean | undefined): void {
    if (isSaved === undefined && !this.#isAbandoned && this.#clock.now() < save.giveUpAt) {
      this.#retry = runInRequest(undefined, () => this.#clock.setTimer(() => void this.#write(), save.retryMs));
      this.#retry.keepAlive(false);
      save.retryMs = Math.min(MAX_SAVE_RETRY_MS, 2 * save.retryMs);
      return;
    }
    this.#save = undefined;
    this.#stopRenewing();
    save.onSettled(isSaved === true);
  }

  async #send(reply: Buffer | undefined): Promise<boolean> {
    if (reply !== undefined) return this.#store.complete(this.#lease, reply);
    await this.#store.release(this.#lease);
    return true;
  }
}

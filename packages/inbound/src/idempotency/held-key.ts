import { type Clock, type IdempotencyStore, type Lease, repeat } from '@muruna/core';

/** How often a save that failed is tried again. It is well inside the notice that a retry must give. */
export const SAVE_RETRY_MS = 250;
const MAX_RENEW_INTERVAL_MS = 1000;

/** A key from its claim until its reply is safely stored, or it is released. */
export class HeldKey {
  readonly #lease: Lease;
  readonly #store: IdempotencyStore;
  readonly #clock: Clock;
  #stopTask: () => void;
  #isAbandoned = false;
  /** Set from `settle` until its outcome is known. */
  #attempt: (() => Promise<void>) | undefined;

  constructor(lease: Lease, store: IdempotencyStore, clock: Clock) {
    this.#lease = lease;
    this.#store = store;
    this.#clock = clock;
    const intervalMs = Math.min(MAX_RENEW_INTERVAL_MS, lease.rule.leaseMs / 3);
    this.#stopTask = repeat(clock, intervalMs, () => store.renew(lease).catch(() => undefined));
  }

  /**
   * Stores the reply, or releases the key when there is none. It keeps trying while the store is down, for as long
   * as the record would have lived. A later call supersedes an earlier one, whose `onSettled` is then not called.
   */
  settle(reply: Buffer | undefined, onSettled: (isSaved: boolean) => void): void {
    const giveUpAt = this.#clock.now() + this.#lease.rule.ttlMs;
    const attempt = async (): Promise<void> => {
      const isSaved = await this.#write(reply).catch(() => undefined);
      const shouldRetry = isSaved === undefined && !this.#isAbandoned && this.#clock.now() < giveUpAt;
      if (shouldRetry || this.#attempt !== attempt) return;
      this.#attempt = undefined;
      this.#stopTask();
      onSettled(isSaved === true);
    };
    this.#stopTask();
    this.#stopTask = repeat(this.#clock, SAVE_RETRY_MS, attempt);
    this.#attempt = attempt;
    void attempt();
  }

  /** Stops renewing and gives an unsaved reply one last try, because the instance is closing. */
  async abandon(): Promise<void> {
    this.#isAbandoned = true;
    this.#stopTask();
    await this.#attempt?.();
  }

  async #write(reply: Buffer | undefined): Promise<boolean> {
    if (reply !== undefined) return this.#store.complete(this.#lease, reply);
    await this.#store.release(this.#lease);
    return true;
  }
}

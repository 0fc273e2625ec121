import { type Clock, type IdempotencyStore, type Lease, repeat } from '@muruna/core';

/** How often a save that failed is tried again. It is well inside the notice that a retry must give. */
const SAVE_RETRY_MS = 250;
const MAX_RENEW_INTERVAL_MS = 1000;

/** A key from its claim until its reply is safely stored, or it is released. */
export class HeldKey {
  /** The handler has said that the request may run again. */
  isReleased = false;
  readonly #lease: Lease;
  readonly #store: IdempotencyStore;
  readonly #clock: Clock;
  #stopTask: () => void;
  #lastTry: (() => Promise<void>) | undefined;

  constructor(lease: Lease, store: IdempotencyStore, clock: Clock) {
    this.#lease = lease;
    this.#store = store;
    this.#clock = clock;
    const intervalMs = Math.min(MAX_RENEW_INTERVAL_MS, lease.rule.leaseMs / 3);
    this.#stopTask = repeat(clock, intervalMs, () => store.renew(lease).catch(() => undefined));
  }

  /**
   * Stores the reply, or releases the key when there is none. It keeps trying while the store is down, for as long
   * as the record would have lived. Resolves to whether it succeeded. A later call supersedes an earlier one.
   */
  settle(reply: Buffer | undefined): Promise<boolean> {
    this.#stopTask();
    const giveUpAt = this.#clock.now() + this.#lease.rule.ttlMs;
    return new Promise((resolve) => {
      const finish = (isDone: boolean): void => {
        stopRetrying();
        resolve(isDone);
      };
      const attempt = (): Promise<void> =>
        this.#write(reply).then(finish, () => void (this.#clock.now() >= giveUpAt && finish(false)));
      const stopRetrying = repeat(this.#clock, SAVE_RETRY_MS, attempt);
      this.#stopTask = () => finish(true);
      this.#lastTry = () => this.#write(reply).then(finish, () => finish(false));
      void attempt();
    });
  }

  /** Stops renewing or retrying, because the instance is closing. */
  async abandon(): Promise<void> {
    if (this.#lastTry === undefined) this.#stopTask();
    else await this.#lastTry();
  }

  async #write(reply: Buffer | undefined): Promise<boolean> {
    if (reply !== undefined) return this.#store.complete(this.#lease, reply);
    await this.#store.release(this.#lease);
    return true;
  }
}

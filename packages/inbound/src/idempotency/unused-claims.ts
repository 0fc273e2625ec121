import { type Clock, type IdempotencyStore, type Lease, repeat } from '@muruna/core';
import { SAVE_RETRY_MS } from './held-key.ts';

/** The earliest are kept: once a store is known to be down, claims are no longer sent to it. */
const MAX_UNUSED_CLAIMS = 10_000;

/**
 * Frees keys whose handler never began. A claim that failed may have been granted with only its answer lost, and
 * would later pass for a handler that died.
 */
export class UnusedClaims {
  readonly #leases = new Set<Lease>();
  readonly #store: IdempotencyStore;
  readonly #clock: Clock;
  #stopRetrying: (() => void) | undefined;
  #releasing: Promise<void> | undefined;
  #isClosed = false;

  constructor(store: IdempotencyStore, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  add(lease: Lease): void {
    if (this.#leases.size >= MAX_UNUSED_CLAIMS) return;
    this.#leases.add(lease);
    if (!this.#isClosed) this.#stopRetrying ??= repeat(this.#clock, SAVE_RETRY_MS, () => this.#release());
    void this.#release();
  }

  /** Gives them a last try. */
  close(): Promise<void> {
    this.#isClosed = true;
    this.#stopRetrying?.();
    return this.#release();
  }

  #release(): Promise<void> {
    this.#releasing ??= this.#releaseInTurn()
      .catch(() => undefined)
      .finally(() => {
        this.#releasing = undefined;
      });
    return this.#releasing;
  }

  /** Stops at the first failure, so a store that is down gets one command at a time. */
  async #releaseInTurn(): Promise<void> {
    for (const lease of this.#leases) {
      await this.#store.release(lease);
      this.#leases.delete(lease);
    }
    this.#stopRetrying?.();
    this.#stopRetrying = undefined;
  }
}

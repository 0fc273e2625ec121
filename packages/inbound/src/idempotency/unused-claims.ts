import { type Clock, type IdempotencyStore, type Lease, repeat } from '@muruna/core';
import { SAVE_RETRY_MS } from './held-key.ts';

/** The earliest are kept: once a store is known to be down, claims are no longer sent to it. */
const MAX_UNUSED_CLAIMS = 10_000;

/** With a distant store, one at a time would take longer than the claims' leases. */
const BATCH = 200;

/**
 * Frees keys whose handler never began. A claim that failed may have been granted with only its answer lost, and
 * would later look like a handler that crashed.
 */
export class UnusedClaims {
  readonly #leases = new Set<Lease>();
  readonly #firstTries = new Set<Promise<boolean>>();
  readonly #store: IdempotencyStore;
  readonly #clock: Clock;
  #stopRetrying: (() => void) | undefined;
  #isClosed = false;

  constructor(store: IdempotencyStore, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  add(lease: Lease): void {
    const releasing = this.#release(lease).finally(() => this.#firstTries.delete(releasing));
    this.#firstTries.add(releasing);
  }

  /** Gives them a last try. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopRetrying?.();
    await Promise.all([...this.#firstTries, this.#retry()]);
  }

  /** One that fails goes to the back of the line, so a shard that is down does not hold up the others. */
  async #release(lease: Lease): Promise<boolean> {
    this.#leases.delete(lease);
    try {
      await this.#store.release(lease);
      return true;
    } catch {
      if (this.#leases.size < MAX_UNUSED_CLAIMS) this.#leases.add(lease);
      if (!this.#isClosed) this.#stopRetrying ??= repeat(this.#clock, SAVE_RETRY_MS, () => this.#retry());
      return false;
    }
  }

  /** Stops when a whole batch fails. */
  async #retry(): Promise<void> {
    while (this.#leases.size > 0) {
      const batch = [...this.#leases].slice(0, BATCH);
      const released = await Promise.all(batch.map((lease) => this.#release(lease)));
      if (!released.includes(true)) return;
    }
    this.#stopRetrying?.();
    this.#stopRetrying = undefined;
  }
}

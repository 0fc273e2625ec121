/** Between this many keys and twice as many are remembered: those seen last. */
const MAX_KEYS = 10_000;

const NEW_FOR_MS = 1000;

/** For its first second a new key shares its address's turn in the queue, so made-up keys gain nothing. */
export class KnownKeys {
  #firstSeenAt = new Map<string, number>();
  #earlier = new Map<string, number>();

  /** Notes a key's digest, and says whether it is known. */
  isKnown(digest: string, now: number): boolean {
    const firstSeenAt = this.#firstSeenAt.get(digest) ?? this.#earlier.get(digest) ?? now;
    if (this.#firstSeenAt.size === MAX_KEYS) [this.#earlier, this.#firstSeenAt] = [this.#firstSeenAt, new Map()];
    this.#firstSeenAt.set(digest, firstSeenAt);
    return now - firstSeenAt >= NEW_FOR_MS;
  }
}

/** Between this many keys and twice as many are remembered: those seen last. */
const MAX_KEYS = 10_000;

const NEW_FOR_MS = 1000;

/** Anyone can make up keys, so a key gets a turn of its own only once it has been known for a while. */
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

const MAX_CLIENTS = 1024;

export interface ClientTally {
  readonly digest: string;
  /** Counted since the client entered the table, so never more than the truth. */
  count: number;
  /** The most requests that it can have made before it entered the table. */
  readonly missed: number;
  /** Its requests, of which later ones weigh more. */
  weight: number;
  plan: number;
  handle: string | undefined;
  label: string | undefined;
}

/**
 * Finds the most frequent clients in fixed memory: Space-Saving, evicting in batches. When the table is full, the
 * lighter half goes. A count falls short by at most 1/512 of the total, so any client above that share is kept.
 */
export class FrequentClients {
  total = 0;
  #tallies = new Map<string, ClientTally>();
  #mostEvicted = 0;

  tallies(): Iterable<ClientTally> {
    return this.#tallies.values();
  }

  add(digest: string, plan: number): ClientTally {
    this.total++;
    let tally = this.#tallies.get(digest);
    if (tally === undefined) {
      if (this.#tallies.size >= MAX_CLIENTS) this.keep(MAX_CLIENTS / 2);
      tally = { digest, count: 0, weight: 0, missed: this.#mostEvicted, plan, handle: undefined, label: undefined };
      this.#tallies.set(digest, tally);
    }
    tally.count++;
    tally.plan = plan;
    return tally;
  }

  /** Evicts all but at most `size` of the heaviest. */
  keep(size: number): void {
    if (this.#tallies.size <= size) return;
    const weights = new Float64Array(this.#tallies.size);
    let index = 0;
    for (const { count, missed } of this.#tallies.values()) weights[index++] = count + missed;
    this.#mostEvicted = weights.sort()[weights.length - size - 1] as number;
    const kept = new Map<string, ClientTally>();
    for (const tally of this.#tallies.values())
      if (tally.count + tally.missed > this.#mostEvicted) kept.set(tally.digest, tally);
    this.#tallies = kept;
  }
}

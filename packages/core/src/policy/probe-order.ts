const MAX_SUSPECTS = 200;

/**
 * Keeps a busy place that is still broken from taking every probe, and so keeping a wider breaker open for all.
 * A call whose endpoint or URL has failed a probe waits while calls that have not are asking.
 */
export class ProbeOrder {
  readonly #suspects = new Set<string | undefined>();
  /** The least suspicion of any call that was refused since the breaker opened. */
  #bestWaiting = Infinity;

  noteRefused(places: readonly (string | undefined)[]): void {
    this.#bestWaiting = Math.min(this.#bestWaiting, this.#suspicion(places));
  }

  shouldWait(places: readonly (string | undefined)[]): boolean {
    return this.#suspicion(places) > this.#bestWaiting;
  }

  noteFailedProbe(places: readonly (string | undefined)[]): void {
    if (this.#suspects.size >= MAX_SUSPECTS) this.#suspects.clear();
    for (const place of places) this.#suspects.add(place);
    this.#bestWaiting = Infinity;
  }

  clear(): void {
    this.#suspects.clear();
    this.#bestWaiting = Infinity;
  }

  #suspicion(places: readonly (string | undefined)[]): number {
    return places.filter((place) => this.#suspects.has(place)).length;
  }
}

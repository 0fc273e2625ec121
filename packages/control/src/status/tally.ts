const SAMPLES_PER_MINUTE = 30;

/** Running totals, which cost a request one increment, and what they gained in the last minute. */
export class Tally {
  readonly #totals: Record<string, number>;
  readonly #samples: Record<string, number>[];

  constructor(names: readonly string[]) {
    this.#totals = Object.fromEntries(names.map((name) => [name, 0]));
    this.#samples = [{ ...this.#totals }];
  }

  add(name: string): void {
    this.#totals[name] = (this.#totals[name] ?? 0) + 1;
  }

  /** To be called every two seconds. */
  sample(): void {
    if (this.#samples.push({ ...this.#totals }) > SAMPLES_PER_MINUTE) this.#samples.shift();
  }

  lastMinute(): Record<string, number> {
    const [oldest = {}] = this.#samples;
    return Object.fromEntries(Object.entries(this.#totals).map(([name, total]) => [name, total - (oldest[name] ?? 0)]));
  }
}

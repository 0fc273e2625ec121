const SAMPLES_PER_MINUTE = 30;

/** Running totals, which cost a request one increment, and what they gained in the last minute. */
export class Tally<Name extends string> {
  readonly totals: Record<Name, number>;
  readonly #samples: Record<Name, number>[];

  constructor(names: readonly Name[]) {
    this.totals = Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
    this.#samples = [{ ...this.totals }];
  }

  /** To be called every two seconds. */
  sample(): void {
    if (this.#samples.push({ ...this.totals }) > SAMPLES_PER_MINUTE) this.#samples.shift();
  }

  lastMinute(): Record<Name, number> {
    const gains = { ...this.totals };
    for (const [name, then] of Object.entries<number>(this.#samples[0] ?? {})) gains[name as Name] -= then;
    return gains;
  }
}

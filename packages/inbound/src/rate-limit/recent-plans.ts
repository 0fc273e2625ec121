const GENERATION_SIZE = 25_000;

/** What a limit's function last gave for its latest clients, since a look-up has no request to ask it with. */
export class RecentPlans {
  /** Of those above 0. */
  lowest: number | undefined;
  #newer = new Map<string, number>();
  #older = new Map<string, number>();

  note(digest: string, plan: number): void {
    if (this.#newer.get(digest) === plan) return;
    if (this.#newer.size >= GENERATION_SIZE) [this.#older, this.#newer] = [this.#newer, new Map()];
    this.#newer.set(digest, plan);
    if (plan > 0) this.lowest = Math.min(plan, this.lowest ?? plan);
  }

  of(digest: string): number | undefined {
    return this.#newer.get(digest) ?? this.#older.get(digest);
  }
}

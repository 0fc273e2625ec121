/** Counts the outcomes of each kind of thing. */
export class Tally {
  counts = {};

  add(kind, outcome) {
    this.counts[kind] ??= {};
    this.counts[kind][outcome] = this.count(kind, outcome) + 1;
  }

  count(kind, outcome) {
    return this.counts[kind]?.[outcome] ?? 0;
  }

  total(kind) {
    return Object.values(this.counts[kind] ?? {}).reduce((sum, count) => sum + count, 0);
  }

  /** Counts `held`, or why `check` threw. So one failed check does not cost the rest of a long run. */
  async check(kind, check) {
    try {
      await check();
      this.add(kind, 'held');
    } catch (error) {
      this.add(kind, error.message);
    }
  }

  toString() {
    const lines = Object.entries(this.counts).map(([kind, outcomes]) => `  ${kind}: ${JSON.stringify(outcomes)}`);
    return lines.sort().join('\n');
  }
}

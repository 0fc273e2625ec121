import type { Clock, Course } from '@muruna/core';
import { courseOf, LATELY_MS, MINUTE_MS, SAMPLE_MS } from '../verdict/course.ts';

/** In one sample. Further names are not counted. */
const MAX_NAMES = 200;

export type Counts = Record<string, number>;

/** Counts by name, in samples of two seconds, for a minute. */
export class Tally<Name extends string | number = string> {
  readonly #clock: Clock;
  readonly #zeros: Counts;
  /** Oldest first. A time without counts has none. */
  #samples: { readonly at: number; readonly counts: Map<Name, number> }[] = [];

  /** Totals always have these `names`. */
  constructor(clock: Clock, names: readonly Name[] = []) {
    this.#clock = clock;
    this.#zeros = Object.fromEntries(names.map((name) => [name, 0]));
  }

  add(name: Name, amount = 1, now: number = this.#clock.now()): void {
    let sample = this.#samples.at(-1);
    if (sample === undefined || now - sample.at >= SAMPLE_MS) {
      sample = { at: now, counts: new Map() };
      this.#samples = [...this.#within(MINUTE_MS), sample];
    }
    const count = sample.counts.get(name);
    if (count !== undefined || sample.counts.size < MAX_NAMES) sample.counts.set(name, (count ?? 0) + amount);
  }

  lastMinute(): Counts {
    return this.#sum(this.#within(MINUTE_MS));
  }

  lately(): Counts {
    return this.#sum(this.#within(LATELY_MS));
  }

  /** `trouble` says how much of one sample's work went badly. */
  course(trouble: (counts: never) => { all: number; bad: number }): Course | undefined {
    const now = this.#clock.now();
    return courseOf(
      this.#within(MINUTE_MS).map((sample) => ({
        agoMs: Math.round(now - sample.at),
        ...trouble(this.#sum([sample]) as never),
      })),
    );
  }

  #within(spanMs: number): { readonly at: number; readonly counts: Map<Name, number> }[] {
    const since = this.#clock.now() - spanMs;
    return this.#samples.filter(({ at }) => at > since);
  }

  #sum(samples: readonly { readonly counts: Map<Name, number> }[]): Counts {
    const sums = new Map<Name, number>();
    for (const { counts } of samples) for (const [name, count] of counts) sums.set(name, (sums.get(name) ?? 0) + count);
    return { ...this.#zeros, ...Object.fromEntries(sums) };
  }
}

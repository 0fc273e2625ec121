import { type Course, systemClock } from '@muruna/core';
import type { Descriptor } from '../kinds/descriptor.ts';
import { courseOf } from '../verdict/course.ts';

const SAMPLES_PER_MINUTE = 30;

type Counts = Record<string, number>;

function gained(from: Counts, to: Counts): Counts {
  return Object.fromEntries(Object.entries(to).map(([name, total]) => [name, total - (from[name] ?? 0)]));
}

/** Running totals, which cost a request one increment, and what they gained in the last minute. */
export class Tally {
  readonly #totals: Counts;
  readonly #trouble: Descriptor['trouble'];
  readonly #samples: { readonly at: number; readonly totals: Counts }[] = [];

  constructor(names: readonly string[], trouble: Descriptor['trouble']) {
    this.#totals = Object.fromEntries(names.map((name) => [name, 0]));
    this.#trouble = trouble;
    this.sample();
  }

  add(name: string, amount = 1): void {
    this.#totals[name] = (this.#totals[name] ?? 0) + amount;
  }

  /** To be called every two seconds. */
  sample(): void {
    const sample = { at: systemClock.now(), totals: { ...this.#totals } };
    if (this.#samples.push(sample) > SAMPLES_PER_MINUTE) this.#samples.shift();
  }

  lastMinute(): Counts {
    return gained(this.#samples[0]?.totals ?? {}, this.#totals);
  }

  course(): Course | undefined {
    const trouble = this.#trouble;
    if (!trouble?.(this.lastMinute()).bad) return undefined;
    const now = systemClock.now();
    return courseOf(
      this.#samples.map(({ at, totals }, index) => ({
        agoMs: Math.round(now - at),
        ...trouble(gained(totals, this.#samples[index + 1]?.totals ?? this.#totals)),
      })),
    );
  }
}

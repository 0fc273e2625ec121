import type { Course } from '@muruna/core';
import { sum } from './lists.ts';

/** The share of calls or requests below which trouble is everyday noise. */
export const NOTABLE_SHARE = 0.05;

/** Counts are kept in samples of this length. */
export const SAMPLE_MS = 2000;

export const MINUTE_MS = 60_000;

/** The span of a report's `lately` counts. */
export const LATELY_MS = 10_000;

/** What happened in the two seconds that began `agoMs` ago. */
export interface Sample {
  readonly agoMs: number;
  readonly all: number;
  readonly bad: number;
}

/** Trouble has not ended until this long after the start of its last sample. */
const MIN_CALM_MS = 5000;
const MIN_RUN = 3;
const BY_CHANCE = 0.001;

/** Whether so many in a row is more than chance, where each had this likelihood. */
export function isBeyondChance(run: number, likelihood: number): boolean {
  return run >= MIN_RUN && likelihood ** run < BY_CHANCE;
}

/**
 * Trouble has ended when enough has gone well since to rule out luck. `samples` are oldest first, and a share below
 * `noise` in one of them is no trouble, unless the trouble was hardly more. Undefined when there was none.
 */
export function courseOf(samples: readonly Sample[], noise: number = NOTABLE_SHARE): Course | undefined {
  const total = (some: readonly Sample[], part: 'all' | 'bad'): number => sum(some, (each) => each[part]);
  const shareOf = (some: readonly Sample[]): number => Math.min(1, total(some, 'bad') / total(some, 'all'));
  const floor = Math.min(noise, shareOf(samples) / 4);
  const last = samples.findLastIndex(({ all, bad }) => bad > all * floor);
  if (last < 0) return undefined;
  const { agoMs } = samples[last] as Sample;
  const during = samples.slice(
    samples.findIndex(({ all, bad }) => bad > all * floor),
    last + 1,
  );
  const since = total(samples.slice(last + 1), 'all');
  return { agoMs, hasEnded: agoMs >= MIN_CALM_MS && isBeyondChance(since, 1 - shareOf(during)) };
}

/** What is known of trouble on one instance. */
export interface Trouble {
  readonly all: number;
  readonly bad: number;
  readonly course: Course | undefined;
}

/** Trouble has ended only when it has ended on every instance that had a notable share of it. */
export function courseAcross(troubles: readonly Trouble[], noise: number = NOTABLE_SHARE): Course | undefined {
  const troubled = troubles.filter(({ bad }) => bad > 0);
  const notable = troubled.filter(({ all, bad }) => bad >= all * noise);
  const courses = (notable.length > 0 ? notable : troubled).map(
    ({ course }) => course ?? { agoMs: 0, hasEnded: false },
  );
  if (courses.length === 0) return undefined;
  return { agoMs: Math.min(...courses.map(({ agoMs }) => agoMs)), hasEnded: courses.every(({ hasEnded }) => hasEnded) };
}

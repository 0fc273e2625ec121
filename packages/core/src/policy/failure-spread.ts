import type { Tally } from './breaker-windows.ts';
import { DEPENDENCY, type Part, type Place, WHOLE_DEPENDENCY, type Width } from './place.ts';

export interface Result {
  readonly place: Place;
  readonly isFailure: boolean;
  /** A failure that no part can explain, such as a refused connection. */
  readonly isGeneral: boolean;
}

export const MAX_RESULTS = 100;

/** The most failures that are looked at to tell how far they have spread. */
const MAX_FAILURES = 20;

/** A count that starts with a failure can meet a rule by bad luck, so it also needs this share of failures. */
const NEARLY_ALL = 0.8;

export const RECENT_MS = 60_000;

/** Where a dependency has worked in the last minute. */
export class RecentSuccesses {
  #latest: Place = WHOLE_DEPENDENCY;
  #at = -Infinity;
  /** For each part, the time of the last success that differed in it from the latest. */
  readonly #otherAt: Partial<Record<Part, number>> = {};

  record(place: Place, now: number): void {
    if (place !== this.#latest) {
      for (const part of DEPENDENCY.across) if (place[part] !== this.#latest[part]) this.#otherAt[part] = this.#at;
      this.#latest = place;
    }
    this.#at = now;
  }

  hasAny(now: number): boolean {
    return now - this.#at < RECENT_MS;
  }

  hasOther(part: Part, value: string | undefined, now: number): boolean {
    return now - (value === this.#latest[part] ? (this.#otherAt[part] ?? -Infinity) : this.#at) < RECENT_MS;
  }
}

/** Tells whether failures affect all that a breaker covers, or only a part of it. It stores nothing until one fails. */
export class FailureSpread {
  readonly #width: Width;
  readonly #successes: RecentSuccesses;
  #results: Result[] = [];

  constructor(width: Width, successes: RecentSuccesses) {
    this.#width = width;
    this.#successes = successes;
  }

  get isEmpty(): boolean {
    return this.#results.length === 0;
  }

  record(result: Result): void {
    const results = this.#results;
    results.push(result);
    if (results.length > MAX_RESULTS) results.shift();
    while (results[0]?.isFailure === false) results.shift();
  }

  /** Forgets all results, or only those that `isStale` picks. */
  forget(isStale: (result: Result) => boolean = () => true): void {
    this.#results = this.#results.filter((result) => !isStale(result));
  }

  /** The replicas whose latest result is a failure, the oldest first. */
  failingOrigins(): (string | undefined)[] {
    const origins = new Set<string | undefined>();
    for (const { place, isFailure } of this.#results) {
      origins.delete(place.origin);
      if (isFailure) origins.add(place.origin);
    }
    return [...origins];
  }

  /**
   * The latest results, oldest first, if they show a fault of this width. They hold at least `fewest` failures, where
   * there are that many. Longer stretches are tried too, so that a rule which asks for fewer never opens later.
   * `isShared` is one more condition on them.
   */
  evidence(fewest: number, now: number, isShared = (_results: Result[]): boolean => true): Result[] | undefined {
    const results = this.#results;
    let failures = 0;
    for (let start = results.length - 1; start >= 0 && failures < MAX_FAILURES; start--) {
      if (!results[start]?.isFailure) continue;
      const isEnough = ++failures >= Math.min(fewest, MAX_FAILURES) || start === 0;
      if (!isEnough) continue;
      const stretch = results.slice(start);
      if (this.#isWide(stretch, now) && isShared(stretch)) return stretch;
    }
    return undefined;
  }

  #isWide(results: Result[], now: number): boolean {
    const failures = results.filter(({ isFailure }) => isFailure);
    const isAcross = (part: Part): boolean => {
      const [first, ...others] = new Set(failures.map(({ place }) => place[part]));
      if (first !== undefined && others.length === 0 && this.#successes.hasOther(part, first, now)) return false;
      return failsEvenly(part, results);
    };
    const { keyOf, across } = this.#width;
    if (2 * failures.filter(({ isGeneral }) => isGeneral).length >= failures.length) return true;
    return (keyOf === undefined || failures.length / results.length >= NEARLY_ALL) && across.every(isAcross);
  }
}

/** No value of `part` does much better than the rest. */
export function failsEvenly(part: Part, results: Result[]): boolean {
  const share = results.filter(({ isFailure }) => isFailure).length / results.length;
  return talliesBy(part, results).every((tally) => tally.failures >= (tally.calls * share) / 2);
}

/** One success may be luck, so the values that were called once are counted together. */
function talliesBy(part: Part, results: Result[]): Tally[] {
  const byValue = new Map<string | undefined, Tally>();
  for (const { place, isFailure } of results) {
    const { calls = 0, failures = 0 } = byValue.get(place[part]) ?? {};
    byValue.set(place[part], { calls: calls + 1, failures: failures + Number(isFailure) });
  }
  const tallies = [...byValue.values()];
  const singles = tallies.filter(({ calls }) => calls === 1);
  const pool = { calls: singles.length, failures: singles.filter(({ failures }) => failures > 0).length };
  return [pool, ...tallies.filter(({ calls }) => calls > 1)];
}

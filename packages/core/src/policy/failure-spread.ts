/** The parts of a dependency that a call reaches. */
export interface Place {
  /** Undefined when the result says something of the whole dependency, as a failed connection does. */
  readonly endpoint: string | undefined;
  /** One URL with one body. Undefined when all calls to the endpoint are the same. */
  readonly item: string | undefined;
}

interface Result extends Place {
  readonly isFailure: boolean;
}

interface Tally {
  calls: number;
  failures: number;
}

const MAX_RESULTS = 100;

/** One call with its retries to a second bad place is not yet a pattern. */
const FAILURES_ELSEWHERE = 5;

/** A place that fails no more of its calls than this is working. */
const WORKING_RATIO = 0.25;

/** Where recent failures happened. It keeps nothing while there are none. */
export class FailureSpread {
  #results: Result[] = [];

  get isEmpty(): boolean {
    return this.#results.length === 0;
  }

  get failingShare(): number {
    return this.#results.filter(({ isFailure }) => isFailure).length / this.#results.length;
  }

  record({ endpoint, item }: Place, isFailure: boolean): void {
    const results = this.#results;
    results.push({ endpoint, item, isFailure });
    if (results.length > MAX_RESULTS) results.shift();
    while (results[0]?.isFailure === false) results.shift();
  }

  clear(): void {
    this.#results = [];
  }

  /** Whether the last `failures` failures were spread over several places, with no other place working meanwhile. */
  isBroad(placeOf: (place: Place) => string | undefined, failures: number): boolean {
    const byPlace = new Map<string | undefined, Tally>();
    let seen = 0;
    for (const result of this.#results.toReversed()) {
      const tally = byPlace.get(placeOf(result)) ?? { calls: 0, failures: 0 };
      byPlace.set(placeOf(result), tally);
      tally.calls++;
      tally.failures += Number(result.isFailure);
      seen += Number(result.isFailure);
      if (seen === failures) break;
    }
    if (seen === 0) return false;
    if (2 * (byPlace.get(undefined)?.failures ?? 0) >= seen) return true;

    const tallies = [...byPlace.values()];
    const elsewhere = seen - Math.max(...tallies.map((tally) => tally.failures));
    return elsewhere >= Math.min(FAILURES_ELSEWHERE, seen - 1) && !withSinglesPooled(tallies).some(isWorking);
  }
}

/** One success may be luck, so the places that were called once are judged together. */
function withSinglesPooled(tallies: Tally[]): Tally[] {
  const singles = tallies.filter(({ calls }) => calls === 1);
  const pool = { calls: singles.length, failures: singles.filter(({ failures }) => failures > 0).length };
  return [pool, ...tallies.filter(({ calls }) => calls > 1)];
}

function isWorking({ calls, failures }: Tally): boolean {
  return calls > 0 && failures <= WORKING_RATIO * calls;
}

import type { Clock } from '../time/clock.ts';
import type { BreakerChange, BreakerStatus } from './breaker.ts';
import type { BreakerScope } from './breaker-scope.ts';
import type { Place } from './failure-spread.ts';

export interface BreakerListener {
  dependencyChanged(change: BreakerChange): void;
  narrowChanged(scope: BreakerScope, change: BreakerChange): void;
}

/** A success elsewhere this recent shows that the dependency as a whole is up. */
const WORKING_FOR_MS = 60_000;

/** The latest success, and the latest at a different place. */
class RecentSuccesses {
  #place: string | undefined;
  #at = -Infinity;
  #elsewhereAt = -Infinity;

  record(place: string | undefined, now: number): void {
    if (place !== this.#place) this.#elsewhereAt = this.#at;
    this.#place = place;
    this.#at = now;
  }

  lastOutside(place: string | undefined): number {
    return place === this.#place ? this.#elsewhereAt : this.#at;
  }
}

/**
 * The state that metrics, alerts and people see for a dependency. A narrow breaker that opens while nothing else is
 * working has cut off all that the dependency is used for, so its state is shown, until some other call succeeds.
 */
export class DependencyState {
  readonly #whole: BreakerScope;
  readonly #clock: Clock;
  readonly #listener: BreakerListener;
  readonly #successes = { endpoint: new RecentSuccesses(), item: new RecentSuccesses() };
  #shown: BreakerScope;
  #status: BreakerStatus;

  constructor(whole: BreakerScope, clock: Clock, listener: BreakerListener) {
    this.#whole = whole;
    this.#clock = clock;
    this.#listener = listener;
    this.#shown = whole;
    this.#status = whole.breaker.status();
  }

  status(): BreakerStatus {
    if (this.#whole.breaker.status().isForced) this.#shown = this.#whole;
    this.#update(this.#shown.breaker.status());
    return this.#status;
  }

  noteChange(scope: BreakerScope, change: BreakerChange): void {
    if (scope === this.#whole || (change.to === 'open' && !change.isForced && this.#coversAllUse(scope)))
      this.#shown = scope;
    if (scope !== this.#shown) {
      this.#listener.narrowChanged(scope, change);
      return;
    }
    if (change.to === 'closed') this.#shown = this.#whole;
    this.#update(scope.breaker.status());
  }

  noteSuccess({ endpoint, item }: Place, now: number): void {
    this.#successes.endpoint.record(endpoint, now);
    this.#successes.item.record(item ?? endpoint, now);
    const shown = this.#shown;
    if (shown === this.#whole || !this.#isWorkingOutside(shown)) return;
    const { state, isForced, reason } = shown.breaker.status();
    this.stopShowing(shown, 'other calls are succeeding');
    this.#listener.narrowChanged(shown, { from: 'closed', to: state, isForced, reason });
  }

  stopShowing(scope: BreakerScope, reason: string): void {
    if (scope !== this.#shown) return;
    this.#shown = this.#whole;
    this.#update({ ...this.#whole.breaker.status(), reason, since: this.#clock.epochMs() });
  }

  #coversAllUse(scope: BreakerScope): boolean {
    return this.#whole.isClosed && this.#shown.breaker.status().state !== 'open' && !this.#isWorkingOutside(scope);
  }

  #isWorkingOutside({ kind, target }: BreakerScope): boolean {
    const level = kind as 'endpoint' | 'item';
    return this.#clock.now() - this.#successes[level].lastOutside(target[level]) < WORKING_FOR_MS;
  }

  #update(status: BreakerStatus): void {
    const { state: from, isForced: wasForced } = this.#status;
    const { state: to, isForced, reason } = status;
    if (to !== from || isForced !== wasForced) this.#status = status;
    if (to !== from) this.#listener.dependencyChanged({ from, to, isForced, reason });
  }
}

import type { Outcome } from '../records.ts';
import type { BreakerMode, BreakerSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import { Breaker, type BreakerChange, type Permit } from './breaker.ts';
import { FailureSpread, type Place } from './failure-spread.ts';
import { ProbeOrder } from './probe-order.ts';

export type ScopeKind = 'dependency' | 'endpoint' | 'item';

/** What a call is for. */
export interface CallTarget extends Place {
  /** The code named the endpoint. Any other name comes from a path or a key, and may hold a secret. */
  readonly isNamed: boolean;
}

/** Names a breaker that is narrower than its dependency. */
export interface EndpointName {
  /** An `item` breaker refuses one URL of the endpoint, with one body. */
  readonly scope: 'endpoint' | 'item';
  /** Such as `GET /track/:id`, or a policy's key. Unless `isNamed`, it is shown only behind the control token. */
  readonly endpoint: string;
  readonly isNamed: boolean;
}

/** The target of a call that names none, and of a failure that no endpoint can explain. */
export const WHOLE_DEPENDENCY: CallTarget = { endpoint: undefined, item: undefined, isNamed: false };

/** The most failures that are looked at to tell how far they have spread. */
const MAX_EVIDENCE = 20;

const BAD_ITEM_SHARE = 0.8;

function evidenceFor(rule: BreakerSettings): number {
  const needed =
    'consecutiveFailures' in rule ? rule.consecutiveFailures : 'failures' in rule ? rule.failures : rule.minCalls;
  return Math.min(MAX_EVIDENCE, needed);
}

/** The breaker of a dependency, an endpoint or an item. It opens only if no narrower one explains its failures. */
export class BreakerScope {
  readonly kind: ScopeKind;
  readonly target: CallTarget;
  readonly breaker: Breaker;
  usedAt: number;
  /** For an item, the scope of its endpoint. */
  endpoint: BreakerScope | undefined;
  /** Reads in a row that their requests stopped before the outcome was known. */
  readsStoppedEarly = 0;
  readonly #clock: Clock;
  readonly #spread = new FailureSpread();
  readonly #probeOrder = new ProbeOrder();
  #settings: BreakerSettings | false;
  #halfOpenAt = 0;

  constructor(
    kind: ScopeKind,
    target: CallTarget,
    settings: BreakerSettings | false,
    clock: Clock,
    onChange: (scope: BreakerScope, change: BreakerChange) => void,
  ) {
    this.kind = kind;
    this.target = target;
    this.usedAt = clock.now();
    this.#clock = clock;
    this.#settings = settings;
    const changed = (change: BreakerChange): void => {
      this.#spread.clear();
      if (change.to === 'closed') this.#probeOrder.clear();
      if (change.to === 'half-open') this.#halfOpenAt = clock.now();
      onChange(this, change);
    };
    this.breaker = new Breaker(settings, clock, changed, (rule) =>
      kind === 'item' ? this.#isBadItem(rule) : this.#isBroad(evidenceFor(rule)),
    );
  }

  get name(): EndpointName {
    const { endpoint = '', isNamed } = this.target;
    return { scope: this.kind === 'item' ? 'item' : 'endpoint', endpoint, isNamed };
  }

  get isClosed(): boolean {
    return this.breaker.status().state === 'closed';
  }

  configure(settings: BreakerSettings | false, mode: BreakerMode): void {
    this.#settings = settings;
    this.breaker.configure(settings, mode);
  }

  startAfresh(): void {
    this.#spread.clear();
    this.breaker.startAfresh();
  }

  /** Whether a call to `target` would be refused now. */
  refuses(target: CallTarget): boolean {
    if (this.isClosed) return false;
    const places = [target.endpoint, target.item];
    const mayStillWait = this.#settings !== false && this.#clock.now() < this.#halfOpenAt + this.#settings.openMs;
    if (!this.breaker.isRejecting()) return mayStillWait && this.#probeOrder.shouldWait(places);
    this.#probeOrder.noteRefused(places);
    return true;
  }

  record(permit: Permit, place: Place, outcome: Outcome, durationMs: number, now: number): void {
    if (outcome !== 'neutral' && this.breaker.isCurrent(permit)) {
      const isFailure = this.breaker.isFailure(outcome, durationMs);
      if (!this.isClosed) {
        if (isFailure) this.#probeOrder.noteFailedProbe([place.endpoint, place.item]);
      } else if (isFailure || !this.#spread.isEmpty) {
        this.#spread.record(place, isFailure);
      }
    }
    this.breaker.record(permit, outcome, durationMs, now);
  }

  /** An item's count is short and starts with a failure, so a ratio that is only just met may be bad luck. */
  #isBadItem(rule: BreakerSettings): boolean {
    return (
      !('failureRatio' in rule) ||
      this.#spread.failingShare >= BAD_ITEM_SHARE ||
      this.endpoint?.breaker.isRuleMet === true
    );
  }

  #isBroad(failures: number): boolean {
    if (this.kind === 'endpoint') return this.#spread.isBroad(({ item }) => item, failures);
    // One bad item can fail on several endpoints.
    return (
      this.#spread.isBroad(({ endpoint }) => endpoint, failures) &&
      this.#spread.isBroad(({ endpoint, item }) => item ?? endpoint, failures)
    );
  }
}

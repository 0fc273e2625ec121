import type { Outcome } from '../records.ts';
import type { BreakerMode, BreakerSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import type { BreakerChange, BreakerStatus, Permit } from './breaker.ts';
import { BreakerScope, type CallTarget, type ScopeKind, WHOLE_DEPENDENCY } from './breaker-scope.ts';
import { type BreakerListener, DependencyState } from './dependency-state.ts';
import { ScopeTable } from './scope-table.ts';

/** One attempt's permission from each breaker that covers it, narrowest first. */
export interface Permits {
  readonly target: CallTarget;
  readonly scopes: readonly BreakerScope[];
  readonly permits: readonly Permit[];
}

/** All the breakers of one dependency: its own, one for each endpoint, and one for each item that has failed. */
export class Breakers {
  readonly #clock: Clock;
  readonly #whole: BreakerScope;
  readonly #onlyWhole: readonly BreakerScope[];
  readonly #state: DependencyState;
  readonly #endpoints = new ScopeTable((scope) => this.#forget(scope));
  readonly #items = new ScopeTable((scope) => this.#forget(scope));
  #settings: BreakerSettings | false;
  #mode: BreakerMode = 'auto';
  #endpointModes = new Map<string | undefined, BreakerMode>();

  constructor(settings: BreakerSettings | false, clock: Clock, listener: BreakerListener) {
    this.#clock = clock;
    this.#settings = settings;
    this.#whole = this.#newScope('dependency', WHOLE_DEPENDENCY);
    this.#onlyWhole = [this.#whole];
    this.#state = new DependencyState(this.#whole, clock, listener);
  }

  configure(
    settings: BreakerSettings | false,
    mode: BreakerMode,
    endpointModes: Record<string, BreakerMode> = {},
  ): void {
    this.#settings = settings;
    this.#mode = mode;
    this.#endpointModes = new Map(Object.entries(endpointModes));
    this.#whole.configure(settings, mode);
    this.#state.status();
    if (!this.#followsRule) this.#items.clear();
    for (const scope of this.#items.values()) scope.configure(settings, 'auto');
    for (const scope of this.#endpoints.values()) this.#configureEndpoint(scope);
  }

  /** The dependency's state. */
  status(): BreakerStatus {
    return this.#state.status();
  }

  /** The narrow breakers that are forced or not closed, those of endpoints first. */
  tripped(): BreakerScope[] {
    const now = this.#clock.now();
    const all = [...this.#endpoints.values(now), ...this.#items.values(now)];
    return all.filter((scope) => !scope.isClosed || scope.breaker.status().isForced);
  }

  endpointNames(): string[] {
    return [...this.#endpoints.values()].map(({ name }) => name.endpoint);
  }

  /** The breakers that cover `target`, narrowest first. */
  scopesOf(target: CallTarget, now: number = this.#clock.now()): readonly BreakerScope[] {
    const { endpoint, item } = target;
    if (endpoint === undefined) return this.#onlyWhole;
    const own =
      this.#endpoints.find(endpoint, now) ??
      this.#configureEndpoint(this.#endpoints.add(endpoint, this.#newScope('endpoint', target)));
    // An endpoint that is forced closed is called unless the whole dependency is forced open.
    if (this.#endpointModes.get(endpoint) === 'closed') return this.#mode === 'open' ? this.#onlyWhole : [own];
    const failed = item === undefined ? undefined : this.#items.find(item, now);
    return failed === undefined ? [own, this.#whole] : [failed, own, this.#whole];
  }

  /** How long until a call to `target` might pass, or undefined if it would now. */
  refusalMs(target: CallTarget): number | undefined {
    return refusalMs(this.scopesOf(target), target);
  }

  /** Gives permits, which must come back through `record` or `release`, or else the time until there might be some. */
  acquire(target: CallTarget, now?: number): Permits | number {
    const scopes = this.scopesOf(target, now);
    const waitMs = refusalMs(scopes, target);
    if (waitMs !== undefined) return waitMs;
    return { target, scopes, permits: scopes === this.#onlyWhole ? [permitOf(this.#whole)] : scopes.map(permitOf) };
  }

  release({ permits }: Permits): void {
    for (const permit of permits) permit.breaker.release(permit);
  }

  /** `isGeneral` marks a failure that no endpoint can explain, such as a refused connection. */
  record(given: Permits, outcome: Outcome, isGeneral: boolean, durationMs: number, now: number): void {
    if (given.target === WHOLE_DEPENDENCY && outcome === 'success' && this.#endpoints.isEmpty) {
      // Most of a policy's calls, which need none of the bookkeeping below.
      this.#whole.record(given.permits[0] as Permit, WHOLE_DEPENDENCY, outcome, durationMs, now);
      return;
    }
    const isFailure = this.#whole.breaker.isFailure(outcome, durationMs);
    const { target, scopes, permits } = isFailure && !isGeneral ? this.#withItem(given, now) : given;
    if (outcome === 'success' && !isFailure) this.#state.noteSuccess(target, now);

    // A narrow breaker's failed probe is no news to a wider one that is closed.
    let isKnownFault = false;
    for (let index = 0; index < scopes.length; index++) {
      const scope = scopes[index] as BreakerScope;
      const isIgnored = isGeneral ? scope !== this.#whole : isKnownFault && scope.isClosed;
      isKnownFault ||= isFailure && !scope.isClosed;
      const place = isGeneral ? WHOLE_DEPENDENCY : target;
      scope.record(permits[index] as Permit, place, isIgnored ? 'neutral' : outcome, durationMs, now);
    }
  }

  get #followsRule(): boolean {
    return this.#settings !== false && this.#mode !== 'closed';
  }

  #configureEndpoint(scope: BreakerScope): BreakerScope {
    scope.configure(this.#followsRule && this.#settings, this.#endpointModes.get(scope.target.endpoint) ?? 'auto');
    return scope;
  }

  /** An item gets a breaker at its first failure. */
  #withItem(given: Permits, now: number): Permits {
    const { target, scopes, permits } = given;
    const hasNoItem = scopes.length === 2 && (scopes[0] as BreakerScope).breaker.isCurrent(permits[0] as Permit);
    if (!hasNoItem || target.item === undefined || !this.#followsRule) return given;
    const item = this.#items.find(target.item, now) ?? this.#items.add(target.item, this.#newScope('item', target));
    item.endpoint = scopes[0];
    const permit = item.isClosed ? permitOf(item) : { breaker: item.breaker };
    return { target, scopes: [item, ...scopes], permits: [permit, ...permits] };
  }

  #newScope(kind: ScopeKind, target: CallTarget): BreakerScope {
    return new BreakerScope(kind, target, this.#settings, this.#clock, this.#onChange);
  }

  readonly #onChange = (scope: BreakerScope, change: BreakerChange): void => {
    this.#state.noteChange(scope, change);
    if (change.to !== 'open' || scope.kind === 'item') return;
    // It has answered for these failures. Left in the narrower breakers, they would open those after the recovery.
    const narrower =
      scope === this.#whole
        ? [...this.#endpoints.values(), ...this.#items.values()]
        : [...this.#items.values()].filter(({ target }) => target.endpoint === scope.target.endpoint);
    for (const each of narrower) if (each.isClosed) each.startAfresh();
  };

  #forget(scope: BreakerScope): void {
    this.#state.stopShowing(scope, 'the calls that failed have stopped');
    scope.startAfresh();
  }
}

function permitOf({ breaker }: BreakerScope): Permit {
  return breaker.acquire() as Permit;
}

/** A call that a narrow breaker refuses cannot be a wider one's probe, so the wider ones are not asked. */
function refusalMs(scopes: readonly BreakerScope[], target: CallTarget): number | undefined {
  for (const scope of scopes) {
    if (scope.refuses(target))
      return Math.max(...scopes.map((each) => (each.isClosed ? 0 : each.breaker.retryAfterMs())));
  }
  return undefined;
}

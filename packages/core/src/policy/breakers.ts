import type { Outcome } from '../records.ts';
import type { BreakerMode, BreakerSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import type { BreakerChange, BreakerStatus } from './breaker.ts';
import { BreakerScope, type EndpointName, type ScopeContext, type ScopePermit } from './breaker-scope.ts';
import { RecentSuccesses } from './failure-spread.ts';
import type { Cause } from './judge.ts';
import { MAX_ORIGINS } from './origins.ts';
import { type CallTarget, DEPENDENCY, ENDPOINT, MADE_ON_FAILURE, ORIGIN, WHOLE_DEPENDENCY } from './place.ts';
import type { Replica } from './replica.ts';
import { type Itinerary, type ReplicaSettings, Replicas } from './replicas.ts';
import { ScopeTable } from './scope-table.ts';

/** One attempt's permission from each breaker that covers it, narrowest first. */
export interface Permits {
  readonly target: CallTarget;
  readonly scopes: readonly BreakerScope[];
  readonly permits: readonly ScopePermit[];
  readonly replica?: Replica;
}

export interface BreakerListener {
  dependencyChanged(change: BreakerChange): void;
  narrowChanged(scope: BreakerScope, change: BreakerChange): void;
}

/** All the breakers of one dependency: its own, one for each endpoint, replica or origin, and one for each item or caller that has failed. */
export class Breakers {
  readonly replicas: Replicas;
  readonly #context: ScopeContext;
  readonly #whole: BreakerScope;
  readonly #onlyWhole: readonly BreakerScope[];
  readonly #endpoints = new ScopeTable();
  readonly #failed = new ScopeTable();
  /** Only for an `anyOrigin` client. */
  readonly #origins: ScopeTable | undefined;
  #originModes: Readonly<Record<string, BreakerMode>> = {};
  #settings: BreakerSettings | false;
  #mode: BreakerMode = 'auto';
  #endpointModes = new Map<string | undefined, BreakerMode>();

  constructor(settings: BreakerSettings | false, clock: Clock, listener: BreakerListener, isAnyOrigin = false) {
    this.#origins = isAnyOrigin ? new ScopeTable(MAX_ORIGINS) : undefined;
    // A narrow breaker that opens while the whole one is open adds nothing, so it is not reported.
    const reported = new WeakSet<BreakerScope>();
    const onChange = (scope: BreakerScope, change: BreakerChange): void => {
      if (scope !== this.#whole && change.to === 'open' && (change.isForced || this.#whole.isClosed))
        reported.add(scope);
      if (scope === this.#whole) listener.dependencyChanged(change);
      else if (reported.has(scope)) listener.narrowChanged(scope, change);
      if (change.to === 'closed') reported.delete(scope);
    };
    this.#context = {
      clock,
      successes: new RecentSuccesses(),
      onChange,
      coversReplicas: (results) => this.replicas.areCoveredBy(results),
    };
    this.#settings = settings;
    this.#whole = new BreakerScope(DEPENDENCY, WHOLE_DEPENDENCY, settings, this.#context);
    this.#onlyWhole = [this.#whole];
    this.replicas = new Replicas(this.#context);
    this.replicas.configure(settings, {});
  }

  configure(
    settings: BreakerSettings | false,
    mode: BreakerMode,
    endpointModes: Record<string, BreakerMode> = {},
    replicas: ReplicaSettings = {},
  ): void {
    this.#settings = settings;
    this.#mode = mode;
    this.#endpointModes = new Map(Object.entries(endpointModes));
    this.#whole.breaker.configure(settings, mode);
    for (const { breaker } of this.#failed.values()) breaker.configure(this.#narrowRule, 'auto');
    for (const scope of this.#endpoints.values()) this.#configureEndpoint(scope);
    this.replicas.configure(this.#narrowRule, replicas);
    this.#originModes = replicas.replicaModes ?? {};
    for (const scope of this.#origins?.values() ?? []) this.#configureOrigin(scope);
  }

  /** The dependency's state. */
  status(): BreakerStatus {
    return this.#whole.breaker.status();
  }

  /** The narrow breakers that are forced or not closed, those of endpoints first. */
  tripped(): BreakerScope[] {
    const now = this.#context.clock.now();
    const all = [...this.#endpoints.values(now), ...(this.#origins?.values(now) ?? []), ...this.#failed.values(now)];
    return all.filter((scope) => !scope.isClosed || scope.breaker.status().isForced);
  }

  endpointNames(): EndpointName[] {
    return [...this.#endpoints.values()].map(({ name }) => name);
  }

  /** The breakers that cover `target`, narrowest first. */
  scopesOf(target: CallTarget, now: number = this.#context.clock.now()): readonly BreakerScope[] {
    const { endpoint, origin } = target;
    let scopes = this.#onlyWhole;
    if (this.#origins !== undefined && origin !== undefined && this.#mode !== 'open') {
      scopes = [this.#origins.find(origin, now) ?? this.#origins.add(origin, this.#newOrigin(target))];
      if (this.#originModes[origin] === 'closed') return scopes;
    }
    if (endpoint !== undefined) {
      const own =
        this.#endpoints.find(endpoint, now) ??
        this.#configureEndpoint(
          this.#endpoints.add(endpoint, new BreakerScope(ENDPOINT, target, false, this.#context)),
        );
      // An endpoint that is forced closed is called unless the whole dependency is forced open.
      if (this.#modeOf(target) === 'closed') return this.#mode === 'open' ? scopes : [own];
      scopes = [own, this.#whole];
    }
    if (this.#failed.isEmpty) return scopes;
    const found = MADE_ON_FAILURE.map(({ keyOf }) => this.#failed.find(keyOf(target), now));
    return [...found.filter((scope) => scope !== undefined), ...scopes];
  }

  /** How long until a call to `target` might pass, or undefined if it would now. */
  refusalMs(target: CallTarget): number | undefined {
    return refusalMs(this.scopesOf(target), target);
  }

  /** Describes the widest breaker that rejects `target`, unless that is the dependency's own. */
  partThatRefuses(target: CallTarget, replica: string | undefined): string | undefined {
    const scope = this.scopesOf(target).findLast((each) => each.refuses(target));
    if (scope === undefined) return replica === undefined ? 'every replica' : 'this replica';
    const { kind } = scope.width;
    // Any other name may hold a secret.
    if (kind === 'endpoint' && target.isNamed) return target.endpoint;
    return kind === 'dependency' ? undefined : `this ${kind === 'item' ? 'URL or key' : kind}`;
  }

  /** Gives permits, which must come back through `record` or `release`, or else the time until there might be some. */
  acquire(target: CallTarget, now: number = this.#context.clock.now(), itinerary?: Itinerary): Permits | number {
    const scopes = this.scopesOf(target, now);
    const waitMs = refusalMs(scopes, target);
    if (waitMs === undefined) {
      return this.replicas.all.length === 0
        ? permitsOf(scopes, target)
        : this.#atReplica(scopes, target, now, itinerary);
    }
    for (const scope of scopes) scope.tries?.noteRefusal();
    return waitMs;
  }

  release(permits: Permits): void {
    this.record(permits, 'neutral', false, 0, 0);
  }

  /** `isGeneral` marks a failure that no endpoint can explain, such as a refused connection. `cause` is why there was no value. */
  record(given: Permits, outcome: Outcome, isGeneral: boolean, durationMs: number, now: number, cause?: Cause): void {
    const whole = this.#origins === undefined ? this.#whole : (given.scopes.at(-1) as BreakerScope);
    const { successes } = whole.context;
    const isFailure = this.#whole.breaker.isFailure(outcome, durationMs);
    const { replica } = given;
    if (replica !== undefined) {
      const result = { place: given.target, isFailure, isGeneral: isFailure && isGeneral, at: now, durationMs };
      replica.record(result, outcome === 'neutral', cause, this.replicas.quickestMs);
    }
    const isAtBadReplica = isFailure && replica !== undefined && !replica.scope.isClosed;
    if (isFailure && !isGeneral && !isAtBadReplica) this.#makeScopes(given.target, whole.context, now);
    else if (outcome === 'success') successes.record(given.target, now);
    const { target, scopes, permits } = outcome === 'neutral' ? given : this.#withNewScopes(given, now);

    // While other calls succeed, a narrow breaker's failed probe does not count against the breakers that are closed.
    const isKnownFault =
      isFailure && successes.hasAny(now) && scopes.some((scope) => scope !== whole && !scope.isClosed);
    for (let index = scopes.length - 1; index >= 0; index--) {
      const scope = scopes[index] as BreakerScope;
      const isExplained = isFailure && isGeneral ? scope !== whole : isKnownFault && scope.isClosed;
      const isIgnored = scope !== replica?.scope && (isAtBadReplica || isExplained);
      const permit = permits[index] as ScopePermit;
      scope.record(permit, target, isIgnored ? 'neutral' : outcome, isFailure && isGeneral, durationMs, now);
    }
  }

  #atReplica(
    scopes: readonly BreakerScope[],
    call: CallTarget,
    now: number,
    { origin, tried }: Itinerary = {},
  ): Permits | number {
    const avoided = scopes.map((scope) => scope.replicasToAvoid).find((origins) => origins.length > 0);
    const replica = origin === undefined ? this.replicas.choose(tried, now, avoided) : this.replicas.find(origin);
    if (replica === undefined && origin !== undefined) return permitsOf(scopes, call);
    const { scope } = replica ?? (this.replicas.all[0] as Replica);
    const isOut = scope.breaker.isRejecting();
    if (replica === undefined || (isOut && origin !== undefined)) return scope.breaker.retryAfterMs();
    const target = { ...call, origin: replica.origin };
    replica.running.add(target);
    // A retry may go to a replica that is out. That does not count as a probe.
    return { ...permitsOf(isOut ? scopes : [scope, ...scopes], target), replica };
  }

  get #narrowRule(): BreakerSettings | false {
    return this.#mode !== 'closed' && this.#settings;
  }

  #modeOf({ endpoint, shortName }: CallTarget): BreakerMode | undefined {
    const modes = this.#endpointModes;
    return modes.size === 0 ? undefined : (modes.get(endpoint) ?? modes.get(shortName));
  }

  #configureEndpoint(scope: BreakerScope): BreakerScope {
    scope.breaker.configure(this.#narrowRule, this.#modeOf(scope.target) ?? 'auto');
    return scope;
  }

  /** An origin's breakers are judged only by what has succeeded there. */
  #newOrigin(target: CallTarget): BreakerScope {
    const context = { ...this.#context, successes: new RecentSuccesses() };
    return this.#configureOrigin(new BreakerScope(ORIGIN, target, false, context));
  }

  #configureOrigin(scope: BreakerScope): BreakerScope {
    scope.breaker.configure(this.#narrowRule, this.#originModes[scope.target.origin as string] ?? 'auto');
    return scope;
  }

  #makeScopes(target: CallTarget, context: ScopeContext, now: number): void {
    const rule = this.#narrowRule;
    for (const width of MADE_ON_FAILURE) {
      const key = width.keyOf(target);
      if (!rule || key === undefined || this.#failed.find(key, now)) continue;
      // The only caller needs no breaker of its own, and neither does an origin's only URL.
      const part = width.kind === 'caller' ? 'caller' : this.#origins && 'item';
      if (part && !context.successes.hasOther(part, target[part], now)) continue;
      this.#failed.add(key, new BreakerScope(width, target, rule, context));
    }
  }

  /** A breaker that was made while the attempt ran counts it too, or it would miss the successes of a burst. */
  #withNewScopes(given: Permits, now: number): Permits {
    if (this.#failed.isEmpty) return given;
    const { target, scopes, permits } = given;
    const added = this.scopesOf(target, now).filter((scope) => !scopes.includes(scope) && scope.isClosed);
    return {
      target,
      scopes: [...added, ...scopes],
      permits: [...added.map((scope) => scope.acquire(target)), ...permits],
    };
  }
}

function permitsOf(scopes: readonly BreakerScope[], target: CallTarget): Permits {
  return { target, scopes, permits: scopes.map((scope) => scope.acquire(target)) };
}

function refusalMs(scopes: readonly BreakerScope[], target: CallTarget): number | undefined {
  for (const scope of scopes) {
    if (scope.refuses(target))
      return Math.max(...scopes.map((each) => (each.isClosed ? 0 : each.breaker.retryAfterMs())));
  }
  return undefined;
}

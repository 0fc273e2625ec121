import type { Outcome } from '../records.ts';
import type { BreakerSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import { Breaker, type BreakerChange, type Permit } from './breaker.ts';
import { FailureSpread, failsEvenly, MAX_RESULTS, type RecentSuccesses, type Result } from './failure-spread.ts';
import { type CallTarget, type Place, WHOLE_DEPENDENCY, type Width } from './place.ts';
import { Tries } from './tries.ts';

/** Names a breaker that is narrower than its dependency. */
export interface EndpointName {
  /** An `item` breaker refuses one URL of the endpoint with one body, one caller, or one origin of an `anyOrigin` client. */
  readonly scope: 'endpoint' | 'item';
  /** Such as `GET /track/:id`, or a policy's key. Unless `isNamed`, it is shown only behind the control token. */
  readonly endpoint: string;
  readonly isNamed: boolean;
}

/** `tries` is set if the call was let past an open breaker as a try. It then does not count as a probe. */
export interface ScopePermit extends Permit {
  readonly tries?: Tries;
  giveBack?(): void;
}

/** What the breakers of one dependency share. */
export interface ScopeContext {
  readonly clock: Clock;
  readonly successes: RecentSuccesses;
  onChange(scope: BreakerScope, change: BreakerChange): void;
  /** Whether `results` hold a failure at each replica that could have served instead. */
  coversReplicas(results: readonly Result[]): boolean;
}

const failsAtEachOrigin = (results: Result[]): boolean => failsEvenly('origin', results);

/** The breaker of one dependency, endpoint, item, caller, replica or origin. It rejects only calls like those that failed. */
export class BreakerScope {
  readonly width: Width;
  readonly target: CallTarget;
  readonly breaker: Breaker;
  readonly context: ScopeContext;
  usedAt: number;
  /** Reads in a row that were stopped before the outcome was known. */
  readsStoppedEarly = 0;
  /** Set from when the rule opens the breaker until it closes. */
  tries: Tries | undefined;
  readonly #spread: FailureSpread;
  #fewestFailures = 0;
  /** How many more calls avoid the failing replicas. Set when only a replica that has not failed keeps the breaker closed. */
  #callsToSteer = 0;

  /** `isAtFault` is one more condition for opening. */
  constructor(
    width: Width,
    target: CallTarget,
    settings: BreakerSettings | false,
    context: ScopeContext,
    isAtFault = (): boolean => true,
  ) {
    const { clock } = context;
    this.width = width;
    this.target = target;
    this.context = context;
    this.usedAt = clock.now();
    this.#spread = new FailureSpread(width, context.successes);
    const changed = (change: BreakerChange): void => {
      if (change.to === 'closed') {
        this.#spread.forget();
        this.tries = undefined;
        this.#callsToSteer = 0;
      }
      context.onChange(this, change);
    };
    // It never opens on a success: an outage's last failures are still in the count when the dependency recovers.
    this.breaker = new Breaker(
      settings,
      clock,
      changed,
      (rule, isFailure) => isFailure && isAtFault() && this.#mayOpen(rule, clock.now()),
    );
  }

  get name(): EndpointName {
    const { kind, across } = this.width;
    const { origin } = this.target;
    if (origin && this.target.endpoint === undefined) return { scope: 'item', endpoint: origin, isNamed: false };
    const { endpoint = 'any endpoint', isNamed } = across.includes('endpoint') ? WHOLE_DEPENDENCY : this.target;
    return { scope: kind === 'endpoint' ? kind : 'item', endpoint, isNamed };
  }

  get isClosed(): boolean {
    return this.breaker.status().state === 'closed';
  }

  /** The replicas to keep its calls from, so that one which works can keep it closed, or close it. */
  get replicasToAvoid(): (string | undefined)[] {
    return this.tries !== undefined || this.#callsToSteer > 0 ? this.#spread.failingOrigins() : [];
  }

  refuses(place: Place): boolean {
    return this.breaker.isRejecting() && (this.breaker.status().isForced || !this.tries?.admits(place));
  }

  /** For a call that it does not refuse. */
  acquire(place: Place): ScopePermit {
    const tries = this.tries as Tries;
    return this.breaker.acquire() ?? { breaker: this.breaker, tries, giveBack: tries.take(place) };
  }

  record(
    permit: ScopePermit,
    place: Place,
    outcome: Outcome,
    isGeneral: boolean,
    durationMs: number,
    now: number,
  ): void {
    const { breaker, tries } = this;

    const isFailure = breaker.isFailure(outcome, durationMs);
    if (!isFailure) permit.giveBack?.();
    const isTry = tries !== undefined && permit.tries === tries;
    const counts = outcome !== 'neutral' && (isTry || breaker.isCurrent(permit));
    if (counts && this.#callsToSteer > 0) this.#callsToSteer--;
    if (counts && tries !== undefined) {
      this.#recordWhileOpen(tries, { place, isFailure, isGeneral }, isTry, now);
    } else if (counts && (isFailure || !this.#spread.isEmpty)) {
      this.#spread.record({ place, isFailure, isGeneral });
    }
    breaker.record(permit, outcome, durationMs, now);
  }

  #mayOpen(rule: BreakerSettings, now: number): boolean {
    this.#fewestFailures =
      'minCalls' in rule ? rule.minCalls : 'failures' in rule ? rule.failures : rule.consecutiveFailures;
    let isWide = false;
    const evidence = this.#spread.evidence(this.#fewestFailures, now, (results) => {
      isWide = true;
      // Even a refused connection can be one replica's.
      return this.width.kind === 'replica' || (failsAtEachOrigin(results) && this.context.coversReplicas(results));
    });
    if (isWide) this.#callsToSteer = MAX_RESULTS;
    this.tries = evidence && new Tries(this.width.across, evidence);
    return evidence !== undefined;
  }

  #recordWhileOpen(tries: Tries, result: Result, isTry: boolean, now: number): void {
    // A successful probe must not close the breaker here: it closes when all probes have passed.
    const mayContradict = isTry || result.isFailure;
    if (mayContradict && !result.isGeneral) this.#spread.forget(({ isGeneral }) => isGeneral);
    this.#spread.record(result);
    if (result.isFailure && !isTry) tries.forgetFailures();
    tries.record(result);
    if (mayContradict && this.#spread.evidence(this.#fewestFailures, now, failsAtEachOrigin) === undefined)
      this.breaker.close('other calls are succeeding');
  }
}

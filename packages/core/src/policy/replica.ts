import type { BreakerMode, BreakerSettings } from '../settings.ts';
import type { BreakerChange, BreakerStatus } from './breaker.ts';
import { BreakerScope, type ScopeContext } from './breaker-scope.ts';
import type { Result } from './failure-spread.ts';
import type { Cause } from './judge.ts';
import { type Place, REPLICA, WHOLE_DEPENDENCY } from './place.ts';

/** `state` is its breaker's: only a replica that is `closed` is in service. */
export interface ReplicaStatus extends BreakerStatus {
  /** Its origin, such as `http://10.0.0.7:4000`. */
  readonly replica: string;
  readonly running: number;
  /** The typical time of its latest attempts. Null before the first. */
  readonly latencyMs: number | null;
  /** Attempts since it became a replica. */
  readonly successes: number;
  readonly failures: number;
  /** The message of its latest failure. */
  readonly lastError: string | undefined;
}

/** Leaving a replica out refuses no call, so it takes fewer failures than other breakers need. */
const RULE = { failures: 5, windowCalls: 10 };
const MAX_RESULTS = 30;

/** Where calls are further apart than `openMs`, each would otherwise be a probe. */
const CALLS_BETWEEN_PROBES = 10;

/** The weight of the latest attempt in a moving average. */
const LATEST = 0.25;

/** A replica is worse than its peers once the chance of its failures, at their rate, is below this. */
const MAX_CHANCE = 1 / 20_000;

type Timed = Result & { readonly at: number; readonly durationMs: number };

/** One failure and one success are added, so that a few results prove little. */
const failureShare = (results: readonly Result[]): number =>
  (results.filter(({ isFailure }) => isFailure).length + 1) / (results.length + 2);

/** One replica's breaker, and what its latest attempts showed. */
export class Replica {
  readonly origin: string;
  readonly scope: BreakerScope;
  /** A set, because a stream's attempt may be recorded twice. */
  readonly running = new Set<Place>();
  /** Grows by the replica's weight at each choice, and is spent when it is chosen. */
  credit = 0;
  /** When its slow start began. */
  joinedAt = -Infinity;
  /** The moving share of its attempts that got an answer. */
  health = 1;
  /** A moving geometric mean, so that one slow call changes little. */
  latencyMs: number | undefined;
  failuresInARow = 0;
  succeededAt = -Infinity;
  /** How many more calls go to its peers before it is probed. */
  callsToSkip = 0;
  /** Its latest attempt gave a value. A refusal or a 404 can be quick for the wrong reason. */
  isServing = true;
  lastError: string | undefined;
  readonly #results: Timed[] = [];
  readonly #failures: Timed[] = [];
  readonly #counts = { successes: 0, failures: 0 };

  constructor(origin: string, context: ScopeContext, all: () => readonly Replica[]) {
    const { clock } = context;
    const onChange = (scope: BreakerScope, change: BreakerChange): void => {
      if (change.to === 'closed') [this.joinedAt, this.callsToSkip] = [clock.now(), 0];
      else if (change.to === 'open') this.callsToSkip = change.isForced ? 0 : CALLS_BETWEEN_PROBES;
      else [this.health, this.latencyMs, this.failuresInARow] = [1, undefined, 0];
      context.onChange(scope, change);
    };
    this.origin = origin;
    this.scope = new BreakerScope(REPLICA, { ...WHOLE_DEPENDENCY, origin }, false, { ...context, onChange }, () =>
      this.#isWorseThan(all().filter((peer) => peer !== this && peer.scope.isClosed && peer.failuresInARow === 0)),
    );
  }

  get isWorking(): boolean {
    return this.scope.isClosed && this.failuresInARow < RULE.failures;
  }

  get isUnreachable(): boolean {
    return this.#results.at(-1)?.isGeneral === true;
  }

  configure(rule: BreakerSettings | false, mode: BreakerMode = 'auto'): void {
    const own = rule && { ...RULE, openMs: rule.openMs, probes: rule.probes, slowCallMs: rule.slowCallMs };
    this.scope.breaker.configure(own, mode);
  }

  status(): ReplicaStatus {
    const { origin: replica, running, latencyMs, scope } = this;
    const measures = { running: running.size, latencyMs: latencyMs === undefined ? null : Math.round(latencyMs) };
    return { replica, ...scope.breaker.status(), ...measures, ...this.#counts, lastError: this.lastError };
  }

  /** `cause` is why the attempt gave no value. `usualMs` is the first guess at a new replica's latency. */
  record(result: Timed, isNeutral: boolean, cause: Cause | undefined, usualMs = result.durationMs): void {
    const { durationMs } = result;
    this.running.delete(result.place);
    const hasValue = !isNeutral && !result.isFailure && cause === undefined;
    const beforeMs = this.latencyMs ?? usualMs;
    // Any other end shows only that a value would have taken longer. Timeouts are left to `health`, since counting them
    // twice would swing all calls from one replica to the next when some hang everywhere.
    if (hasValue || (!result.isFailure && durationMs > beforeMs))
      this.latencyMs = (beforeMs + 1) ** (1 - LATEST) * (durationMs + 1) ** LATEST - 1;
    if (isNeutral && cause !== 'no-outage') return;
    this.isServing = hasValue;
    this.health += LATEST * (Number(!isNeutral && !result.isFailure) - this.health);
    if (isNeutral) return;
    this.failuresInARow = result.isFailure ? this.failuresInARow + 1 : 0;
    if (!result.isFailure) this.succeededAt = result.at;
    this.#counts[result.isFailure ? 'failures' : 'successes']++;
    if (this.#results.push(result) > MAX_RESULTS) this.#results.shift();
    if (result.isFailure && this.#failures.push(result) > MAX_RESULTS) this.#failures.shift();
  }

  #isWorseThan(peers: readonly Replica[]): boolean {
    if (peers.length === 0) return false;
    const latest = this.#results.slice(-RULE.windowCalls);
    const own = latest.slice(latest.findIndex(({ isFailure }) => isFailure));
    const failures = own.filter(({ isFailure }) => isFailure);
    const [first] = failures as [Timed];
    // Failures of one endpoint, item or caller are compared with the same calls elsewhere.
    const shared = (['endpoint', 'item', 'caller'] as const).filter((part) =>
      failures.every(({ place, isGeneral }) => !isGeneral && place[part] === first.place[part]),
    );
    const isAlike = ({ place }: Timed): boolean => shared.every((part) => place[part] === first.place[part]);
    const alike = peers.flatMap((peer) => peer.#results).filter(isAlike);
    const peerShare = Math.max(failureShare(alike), failureShare(alike.filter(({ at }) => at >= first.at)));
    // A hang is recorded late, when newer successes may have pushed a peer's hangs out of `#results`. So count those too.
    const asLate = peers
      .flatMap((peer) => peer.#failures)
      .filter(({ at, durationMs }) => at >= first.at - 2 * first.durationMs && 2 * durationMs >= first.durationMs);
    const ratio = Math.max(peerShare * own.length, asLate.filter(isAlike).length / peers.length) / failures.length;
    return ratio ** failures.length < MAX_CHANCE;
  }
}

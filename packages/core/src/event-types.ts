import type { Guard } from './guards.ts';
import type { BreakerChange } from './policy/breaker.ts';
import type { EndpointName } from './policy/breaker-scope.ts';
import type {
  AttemptRecord,
  CallRecord,
  Dependency,
  RequestRecord,
  RetryDenial,
  WatchedCallRecord,
} from './records.ts';
import type { FaultKind } from './settings.ts';

/** `observed` would have been refused outside observe mode. `unavailable` was refused because the store was down. */
export type LimitVerdict = 'allowed' | 'delayed' | 'refused' | 'observed' | 'unavailable';

export type Priority = 'critical' | 'normal' | 'low';

/** `expired` had passed its deadline and `abandoned` had lost its caller; neither was started. */
export type ShedVerdict = 'admitted' | 'shed' | 'expired' | 'abandoned';

/** Only `limiting` leads to refusals. `holding` and `watching` are waiting for proof of a queue. */
export type ShedState = 'open' | 'holding' | 'watching' | 'testing' | 'limiting';

export interface ShedStateChange {
  readonly from: ShedState;
  readonly to: ShedState;
  readonly reason: string;
}

export type IdempotencyOutcome =
  | 'executed'
  | 'replayed'
  | 'in_flight'
  | 'mismatch'
  | 'invalid'
  | 'unavailable'
  | 'released'
  | 'abandoned'
  | 'over_share'
  | 'oversized'
  | 'unsaved';

export interface OverrideChange {
  readonly action: 'set' | 'undo' | 'expire';
  readonly id: string;
  /** Such as `limits.api.limit`. */
  readonly path: string;
  readonly value: unknown;
  readonly who: string;
  readonly reason: string;
}

/** What the parts of an instance tell one another. Applications get the copies that `public-events.ts` makes. */
export interface InternalEvents {
  /** A named guard was created. */
  guard: Guard;
  request: RequestRecord;
  attempt: AttemptRecord;
  call: CallRecord;
  watchedCall: WatchedCallRecord;
  /** Attempt number `attempt` failed, and the next follows after `delayMs`. */
  retry: { dependency: Dependency; attempt: number; delayMs: number; error: unknown };
  /** Attempts were left and the failure was worth another, but none is made. */
  retryDenied: { dependency: Dependency; reason: RetryDenial };
  breaker: BreakerChange & { dependency: Dependency };
  /** The breaker of one endpoint, key or item changed state, while the rest of the dependency works. */
  endpointBreaker: BreakerChange & EndpointName & { dependency: Dependency };
  /** A replica is in service only while its breaker is closed. */
  replicaBreaker: BreakerChange & { dependency: Dependency; replica: string };
  /** A fault was injected into an attempt. */
  fault: { dependency: Dependency; kind: FaultKind };
  /** `client` is the digest of the client's key, never the key. */
  limit: {
    name: string;
    verdict: LimitVerdict;
    client: string;
    /** How much of the client's quota, or of its bucket, is now in use: 1 is all of it. */
    usedShare: number;
  };
  concurrencyLimit: { name: string; verdict: Exclude<LimitVerdict, 'delayed'>; client: string };
  shed: { name: string; verdict: ShedVerdict; priority: Priority; waitedMs: number };
  /** One of a shed's adaptive limits changed state. */
  shedState: ShedStateChange & { name: string };
  idempotency: { name: string; outcome: IdempotencyOutcome };
  /** Redis was lost, or is back. */
  store: { isHealthy: boolean; reason: string };
  /** An override took or lost effect on this instance. */
  override: OverrideChange;
  /** The policy file was read. With an `error`, the last good settings still hold. */
  policyFile: { file: string; error: string | undefined };
  /** The control API rejected a request. */
  security: { reason: 'bad_token' | 'read_only' | 'throttled'; address: string };
  shutdown: { phase: 'draining' | 'stopped'; unfinished: number };
  /** Something is set up wrongly or went wrong outside any request's own line. */
  warning: { message: string; error?: unknown };
}

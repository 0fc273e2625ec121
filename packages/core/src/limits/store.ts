import type { Algorithm, StoreFailureMode } from '../settings.ts';

/** The policy for one decision. It can differ from one request to the next, as plans and overrides do. */
export interface LimitRule {
  /** Counters with different scopes never mix. */
  readonly scope: string;
  readonly algorithm: Algorithm;
  readonly limit: number;
  readonly windowMs: number;
  readonly burst: number;
  readonly maxWaitMs: number;
  /** A client that goes over the limit is refused for this long. */
  readonly blockMs?: number;
  /** The `cost` setting, unless a function gives it. */
  readonly fixedCost?: number | undefined;
  readonly maxKeys: number;
  readonly onStoreFailure: StoreFailureMode;
}

export interface LimitDecision {
  readonly isAllowed: boolean;
  /** Quota in use, this request's included if it was allowed. */
  readonly used: number;
  /** Whole units of quota left. */
  readonly remaining: number;
  /** Until a request of this cost would be allowed: 0 for now, Infinity for never. */
  readonly retryAfterMs: number;
  /** Until `remaining` grows. */
  readonly moreInMs: number;
  /** Until nothing is in use. */
  readonly resetMs: number;
  /** How long a leaky bucket delays this request. */
  readonly waitMs: number;
  /** Lets a refund tell whether the charge still counts. Only the store that gave it can read it. */
  readonly receipt: number;
  /** `none`: the shared store failed and `onStoreFailure` decided without counting. */
  readonly source: 'local' | 'shared' | 'none';
}

/** The refusal of a request that no store could count. */
export const UNCHECKED: LimitDecision = {
  isAllowed: false,
  used: 0,
  remaining: 0,
  retryAfterMs: 1000,
  moreInMs: 0,
  resetMs: 0,
  waitMs: 0,
  receipt: 0,
  source: 'none',
};

/** `key` is a `keyDigest`, except in a third-party store. A store answers directly when it can, which spares a promise on every request. */
export interface LimitStore {
  /** One atomic step: charges `cost` if it fits, and otherwise nothing. Never fails; see `onStoreFailure`. */
  decide(key: string, cost: number, rule: LimitRule): LimitDecision | Promise<LimitDecision>;
  /**
   * Gives back as much of an allowed request's cost as still counts. It also ends any lockout, because the count
   * that caused it included this cost. Never fails.
   */
  refund(key: string, cost: number, rule: LimitRule, decision: LimitDecision): void | Promise<void>;
  /** Charges `cost` whether it fits or not. A negative one comes off the latest charges, down to 0. Never fails. */
  charge(key: string, cost: number, rule: LimitRule): void | Promise<void>;
  /** The key's figures, with nothing charged. May fail with `StoreUnavailableError`. */
  peek(key: string, rule: LimitRule): LimitDecision | Promise<LimitDecision>;
  /** Forgets the count and any lockout. May fail with `StoreUnavailableError`. */
  reset(key: string, rule: LimitRule): void | Promise<void>;
  /** How many of a scope's keys are in this process's memory. */
  localKeys(scope: string): number;
  /** How many instances shared the store when it was last reached. */
  fleetSize?(): number;
}

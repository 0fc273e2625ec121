import type { BreakerMode, BreakerSettings, BulkheadSettings, Clock, PaceSettings, RetrySettings } from '@muruna/core';

/** The settings that clients and policies share. `false` switches a group off. */
export interface GuardOptions {
  /** Labels its metrics and logs, and names it in the policy file and the command. */
  name: string;
  /** The longest that one attempt may take. Default 2,000. */
  timeoutMs?: number;
  /** The longest that a whole call may take, waits included. Default 5 × `timeoutMs`. */
  deadlineMs?: number;
  retry?: Partial<RetrySettings> | boolean;
  breaker?: Partial<BreakerSettings> | boolean;
  breakerMode?: BreakerMode;
  bulkhead?: Partial<BulkheadSettings> | boolean;
  /** A second attempt for a slow safe call. `true` learns when to send it. */
  hedge?: { afterMs?: number } | boolean;
  /** Keeps under the dependency's quota. */
  pace?: PaceSettings | false;
}

export interface ClockOption {
  /** For tests: `ManualClock` from `muruna/testing`. */
  clock?: Clock | undefined;
}

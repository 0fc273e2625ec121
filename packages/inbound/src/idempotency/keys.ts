import type { ClaimRefusal, IdempotencyOutcome, IdempotencyRule, Lease, Runtime } from '@muruna/core';
import type { Response } from 'express';
import type { IdempotencyOptions } from './options.ts';

/** Permission to run the handler. One of its methods must be called. */
export interface Grant {
  readonly state: 'claimed';
  /** Keeps the key until the reply decides whether it is stored or freed, and calls `run`. */
  hold(res: Response, run: () => void): void;
  /** Frees the key of a handler that will not begin. */
  giveBack(): void;
}

/** How one guard claims and holds keys: with leases, or in database transactions. */
export interface Keys {
  /** Requests that are running, or whose reply is not stored yet. */
  readonly held: number;
  readonly fullness?: number | undefined;
  claim(lease: Lease): Promise<Grant | ClaimRefusal>;
  /** Where a request without a key needs a grant too. */
  grantWithoutKey?(): Grant;
  close(): Promise<void>;
}

/** The guard that the keys belong to. */
export interface KeyOwner {
  readonly options: IdempotencyOptions;
  readonly rule: IdempotencyRule;
  readonly maxBodyBytes: number;
  readonly runtime: Runtime;
  report(outcome: IdempotencyOutcome): void;
}

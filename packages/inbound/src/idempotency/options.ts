import { type CodeOptions, type Named, setting } from '@muruna/core';
import type { Request } from 'express';

export type Rerun = 'never' | 'unsent' | 'failed';

type FromRequest = (req: Request) => string | number | undefined | Promise<string | number | undefined>;

/** A larger response could take so long to send to Redis that it would look like an outage. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

export const IDEMPOTENCY_OPTIONS = {
  /** Names the caller, so that no caller gets another's stored response. */
  scope: setting.required(
    setting.callback<FromRequest>('a function that names the caller, such as (req) => req.user.id'),
  ),
  /** Gives the key in place of the `Idempotency-Key` header, such as a webhook's event ID. */
  key: setting.callback<FromRequest>(),
  /** Answers 400 to a write without a key. Default false, or true with `key`. */
  required: setting.flag(),
  /**
   * When a handler that began may run again for the same key.
   * - `'never'` (default): not even if its process died.
   * - `'unsent'`: after a 5xx, if no write by HTTP or through a policy may have applied. For handlers with no other effect.
   * - `'failed'`: after any 5xx, and after a crash. For handlers that are safe to repeat.
   *
   * With `store`, a failure or a crash frees the key unless an unrepeatable write may have been sent. `'failed'` frees it even then.
   */
  rerun: setting.oneOf<Rerun>('never', 'unsent', 'failed'),
  /** How long a response is kept. Default 24 hours. */
  ttlMs: setting.duration().default(86_400_000),
  /** How long a process may be silent before it counts as crashed. Default 10,000. */
  leaseMs: setting.duration(100).default(10_000),
  /** The largest response that is kept. Default 1 MiB. */
  maxBodyBytes: setting.count(0, MAX_BODY_BYTES).default(1024 * 1024),
  /** The most keys kept in memory, without Redis. Default 1,000,000. */
  maxKeys: setting.count(1, 10_000_000).default(1_000_000),
  /** What must be equal between a request and its retry, besides the path and query. Default: the body and its files. */
  fingerprint: setting.callback<(req: Request) => unknown>(),
};

export interface IdempotencyOptions extends Named, CodeOptions<typeof IDEMPOTENCY_OPTIONS> {}

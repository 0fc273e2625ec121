import type { Request } from 'express';

export type Rerun = 'never' | 'unsent' | 'failed';

export interface IdempotencyOptions {
  name: string;
  /** Names the caller, so that nobody can be replayed another's reply. */
  scope(req: Request): string | number | undefined | Promise<string | number | undefined>;
  /** Gives the key in place of the `Idempotency-Key` header, such as a webhook's event ID. */
  key?(req: Request): string | number | undefined | Promise<string | number | undefined>;
  /** Answers 400 to a write without a key. Default false, or true with `key`. */
  required?: boolean;
  /**
   * When a handler that began may run again for the same key.
   * - `'never'` (default): not even if its process died.
   * - `'unsent'`: after a 5xx, if no write through a client or policy may have applied. For handlers with no other effect.
   * - `'failed'`: after any 5xx, and after a crash. For handlers that are safe to repeat.
   */
  rerun?: Rerun;
  /** How long a reply is kept. Default 24 hours. */
  ttlMs?: number;
  /** How long a process may be silent before it is taken to have died. Default 10,000. */
  leaseMs?: number;
  /** The largest reply that is kept. Default 1 MiB. */
  maxBodyBytes?: number;
  /** The most keys kept in memory, without Redis. Default 1,000,000. */
  maxKeys?: number;
  /** What must be equal between a request and its retry, besides the path and query. Default: the body and its files. */
  fingerprint?(req: Request): unknown;
}

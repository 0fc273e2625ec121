import type { Request } from 'express';

export interface IdempotencyOptions {
  name: string;
  /** Names the caller, so that nobody can be replayed another's reply. */
  scope(req: Request): string | number | undefined | Promise<string | number | undefined>;
  /** Answers 400 to a write without a key. Default false. */
  required?: boolean;
  /** How long a reply is kept. Default 24 hours. */
  ttlMs?: number;
  /** How long a key stays claimed after its process has died. Default 10,000. */
  leaseMs?: number;
  /** The largest reply that is kept. Default 1 MiB. */
  maxBodyBytes?: number;
  /** The most keys kept in memory, without Redis. Default 1,000,000. */
  maxKeys?: number;
  /** What must be equal between a request and its retry, besides the path and query. Default: `req.body`. */
  fingerprint?(req: Request): unknown;
}

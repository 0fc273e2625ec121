import { field } from '@muruna/control/settings';
import { ConfigError, type IdempotencyStore, type Runtime } from '@muruna/core';
import { type IdempotencyOptions as GuardOptions, Idempotency } from '@muruna/inbound';
import { z } from 'zod';
import { checkNamed, optionsSchema } from './parts.ts';
import { idempotencyStoreOf, type Postgres } from './postgres.ts';

export interface IdempotencyOptions extends GuardOptions {
  /** Keeps keys in this database, in the transaction that `transactionOf(res)` gives the handler. */
  store?: Postgres | undefined;
}

/** A reply has to cross to Redis within one wait, or saving it would pass for an outage. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

const SCHEMA: z.ZodType = optionsSchema(
  {
    key: field.callback(),
    required: field.flag(),
    rerun: z.enum(['never', 'unsent', 'failed'], { error: "'never', 'unsent' or 'failed'" }),
    ttlMs: field.duration(),
    leaseMs: field.duration(100),
    maxBodyBytes: field.count(0, MAX_BODY_BYTES),
    maxKeys: field.count(1, 10_000_000),
    fingerprint: field.callback(),
    store: z.unknown(),
  },
  {
    scope: z.custom((value) => typeof value === 'function', {
      error: 'a function that names the caller, such as (req) => req.user.id',
    }),
  },
);

export function makeIdempotency(runtime: Runtime, store: IdempotencyStore, options: IdempotencyOptions): Idempotency {
  checkNamed('idempotency', SCHEMA, options);
  const { name, rerun = 'failed' } = options;
  const database = idempotencyStoreOf(options.store);
  if (options.store !== undefined && database === undefined) {
    throw new ConfigError(`idempotency "${name}": store must be what resilience.postgres() gave.`);
  }
  if (database !== undefined && rerun !== 'failed') {
    throw new ConfigError(`idempotency "${name}": with store, a failure rolls back and frees the key. Remove rerun.`);
  }
  const idempotency = new Idempotency(options, runtime, database ?? store);
  runtime.guards.add(idempotency);
  return idempotency;
}

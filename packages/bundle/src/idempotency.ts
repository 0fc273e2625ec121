import { field } from '@muruna/control/settings';
import type { IdempotencyStore, Runtime } from '@muruna/core';
import { Idempotency, type IdempotencyOptions } from '@muruna/inbound';
import { z } from 'zod';
import { checkNamed, optionsSchema } from './parts.ts';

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
  },
  {
    scope: z.custom((value) => typeof value === 'function', {
      error: 'a function that names the caller, such as (req) => req.user.id',
    }),
  },
);

export function makeIdempotency(runtime: Runtime, store: IdempotencyStore, options: IdempotencyOptions): Idempotency {
  checkNamed('idempotency', SCHEMA, options);
  const idempotency = new Idempotency(options, runtime, store);
  runtime.guards.add(idempotency);
  return idempotency;
}

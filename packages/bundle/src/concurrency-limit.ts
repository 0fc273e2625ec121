import { field, shapeOf } from '@muruna/control/settings';
import { CONCURRENCY_LIMIT_SETTINGS, type PlaceStore } from '@muruna/core';
import { ConcurrencyLimit, type ConcurrencyLimitOptions } from '@muruna/inbound';
import type { RequestHandler } from 'express';
import type { z } from 'zod';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';

const SCHEMA: z.ZodType = optionsSchema({
  ...shapeOf(CONCURRENCY_LIMIT_SETTINGS),
  limit: field.orCallback(field.count(0, 1_000_000), 'a whole number from 0 to 1,000,000'),
  keyGenerator: field.callback(),
  label: field.callback(),
});

export function makeConcurrencyLimit(
  { runtime, settings }: Parts,
  store: PlaceStore,
  options: ConcurrencyLimitOptions,
): RequestHandler {
  checkNamed('concurrencyLimit', SCHEMA, options);
  return settings.declare(
    'concurrencyLimit',
    options.name,
    { ...options },
    (resolved) => new ConcurrencyLimit(options, resolved, runtime, store),
  ).middleware;
}

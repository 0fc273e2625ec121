import { optionsCheck } from '@muruna/control/settings';
import { CONCURRENCY_LIMIT_SETTINGS, NAMED, type PlaceStore } from '@muruna/core';
import {
  CLIENT_OPTIONS,
  CONCURRENCY_LIMIT_OPTIONS,
  ConcurrencyLimit,
  type ConcurrencyLimitOptions,
} from '@muruna/inbound';
import type { RequestHandler } from 'express';
import type { Parts } from './parts.ts';

const checkOptions = optionsCheck(
  'concurrencyLimit',
  NAMED,
  CONCURRENCY_LIMIT_SETTINGS,
  CONCURRENCY_LIMIT_OPTIONS,
  CLIENT_OPTIONS,
);

export function makeConcurrencyLimit(
  { runtime, settings }: Parts,
  store: PlaceStore,
  options: ConcurrencyLimitOptions,
): RequestHandler {
  checkOptions(options);
  return settings.declare(
    'concurrencyLimit',
    options.name,
    { ...options },
    (resolved) => new ConcurrencyLimit(options, resolved, runtime, store),
  ).middleware;
}

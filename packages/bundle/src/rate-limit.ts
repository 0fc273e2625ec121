import { field, shapeOf } from '@muruna/control/settings';
import { ConfigError, LIMIT_SETTINGS } from '@muruna/core';
import { createRateLimit, Limiter, type RateLimitHandler, type RateLimitOptions } from '@muruna/inbound';
import { z } from 'zod';
import { checkNamed, optionsSchema, type Parts, withMethods } from './parts.ts';

const amountOrCallback = field.orCallback(field.amount(), 'a number, 0 or more');

const SCHEMA: z.ZodType = optionsSchema({
  ...shapeOf(LIMIT_SETTINGS),
  limit: amountOrCallback,
  max: amountOrCallback,
  cost: amountOrCallback,
  retryAfter: amountOrCallback,
  keyGenerator: field.callback(),
  label: field.callback(),
  skip: field.callback(),
  handler: field.callback(),
  requestWasSuccessful: field.callback(),
  message: z.unknown(),
  statusCode: field.count(200, 599),
  legacyHeaders: field.flag(),
  headers: field.flag(),
  standardHeaders: z.union([z.boolean(), z.enum(['draft-6', 'draft-7', 'draft-8'])], {
    error: 'true, false, "draft-6", "draft-7" or "draft-8"',
  }),
  identifier: field.orCallback(field.name(), 'a name in printable ASCII'),
  requestPropertyName: field.name(),
  skipFailedRequests: field.flag(),
  skipSuccessfulRequests: field.flag(),
  passOnStoreError: field.flag(),
  ipv6Subnet: field.orCallback(z.union([z.literal(false), field.count(1, 128)]), 'a prefix length from 1 to 128'),
  store: withMethods('an express-rate-limit store', 'increment', 'decrement', 'resetKey'),
  validate: z.union([z.boolean(), z.record(z.string(), z.boolean())], { error: 'true, false or an object of those' }),
  logger: withMethods('a logger', 'warn', 'error'),
});

/** These mean something for one algorithm only, and would silently do nothing under the default. */
const ALGORITHM_OF = { burst: 'token-bucket', maxWaitMs: 'leaky-bucket' } as const;

/** A third-party store is given nothing but keys, so two limits in one would add up each other's requests. */
const storeOwners = new WeakMap<object, string>();

function checkTogether(given: RateLimitOptions): void {
  const conflict = (cause: string): ConfigError => new ConfigError(`rateLimit "${given.name}": ${cause}`);
  for (const [setting, algorithm] of Object.entries(ALGORITHM_OF)) {
    if (given[setting as keyof typeof ALGORITHM_OF] === undefined || given.algorithm !== undefined) continue;
    throw conflict(`${setting} needs algorithm: '${algorithm}'. Add that, or remove it.`);
  }
  if (given.store === undefined) return;
  if (given.onStoreFailure === 'local') {
    throw conflict("onStoreFailure: 'local' needs Muruna's own store. Use 'allow' or 'refuse', or remove store.");
  }
  const owner = storeOwners.get(given.store) ?? given.name;
  if (owner !== given.name) {
    throw conflict(`store already counts for "${owner}". Give each limit a store of its own, with its own prefix.`);
  }
  storeOwners.set(given.store, owner);
}

export function makeRateLimit({ runtime, settings, limitStore }: Parts, given: RateLimitOptions): RateLimitHandler {
  checkNamed('rateLimit', SCHEMA, given);
  checkTogether(given);
  // express-rate-limit has other names for three settings.
  const options: RateLimitOptions = {
    ...given,
    limit: given.limit ?? given.max,
    legacyHeaders: given.legacyHeaders ?? given.headers,
    onStoreFailure: given.onStoreFailure ?? (given.passOnStoreError ? 'allow' : undefined),
  };
  const limiter = settings.declare(
    'limit',
    options.name,
    { ...options },
    (resolved) => new Limiter(options, resolved, runtime, limitStore),
  );
  return createRateLimit(limiter, options, runtime);
}

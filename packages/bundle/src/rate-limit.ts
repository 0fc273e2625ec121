import { optionsCheck } from '@muruna/control/settings';
import { accepts, ConfigError, LIMIT_SETTINGS, NAMED, setting } from '@muruna/core';
import {
  CLIENT_OPTIONS,
  createRateLimit,
  Limiter,
  type RateLimitHandler,
  type RateLimitOptions,
} from '@muruna/inbound';
import type { Parts } from './parts.ts';

const amountOrCallback = setting.orCallback(setting.amount(), 'a number, 0 or more');
const isFlag = (value: unknown): boolean => typeof value === 'boolean';

/** Their types are express-rate-limit's. */
const LIBRARY_OPTIONS = {
  limit: amountOrCallback,
  max: amountOrCallback,
  retryAfter: amountOrCallback,
  skip: setting.callback(),
  handler: setting.callback(),
  requestWasSuccessful: setting.callback(),
  message: setting.custom('anything', () => true),
  statusCode: setting.count(200, 599),
  legacyHeaders: setting.flag(),
  headers: setting.flag(),
  standardHeaders: setting.custom(
    'true, false, "draft-6", "draft-7" or "draft-8"',
    (value) => isFlag(value) || ['draft-6', 'draft-7', 'draft-8'].includes(value as string),
  ),
  identifier: setting.orCallback(setting.name(), 'a name in printable ASCII'),
  requestPropertyName: setting.name(),
  skipFailedRequests: setting.flag(),
  skipSuccessfulRequests: setting.flag(),
  passOnStoreError: setting.flag(),
  ipv6Subnet: setting.custom(
    'a prefix length from 1 to 128, or a function that returns one',
    (value) => value === false || typeof value === 'function' || accepts(setting.count(1, 128).values, value),
  ),
  store: setting.withMethods('an express-rate-limit store', 'increment', 'decrement', 'resetKey'),
  validate: setting.custom('true, false or an object of those', (value) =>
    (typeof value === 'object' && value !== null ? Object.values(value) : [value]).every(isFlag),
  ),
  logger: setting.withMethods('a logger', 'warn', 'error'),
};

const checkOptions = optionsCheck('rateLimit', NAMED, LIMIT_SETTINGS, CLIENT_OPTIONS, LIBRARY_OPTIONS, {
  cost: amountOrCallback,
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
  checkOptions(given);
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

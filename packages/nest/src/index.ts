export {
  ConcurrencyLimit,
  Idempotent,
  InjectClient,
  InjectPolicy,
  InjectPostgres,
  InjectResilience,
  RateLimit,
  SkipRateLimit,
  Transaction,
} from './decorators.ts';
export { MurunaModule } from './module.ts';
export type { MurunaAsyncOptions, MurunaOptions, MurunaOptionsFactory, RegisterAsyncOptions } from './options.ts';
export { RateLimits } from './rate-limits.ts';
export { getClientToken, getPolicyToken, getPostgresToken, RESILIENCE } from './tokens.ts';

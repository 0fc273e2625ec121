export { drainServers } from './drain.ts';
export { createErrorHandler } from './error-handler.ts';
export { Idempotency, releaseIdempotencyKey } from './idempotency/middleware.ts';
export type { IdempotencyOptions } from './idempotency/options.ts';
export { createMiddleware, type MiddlewareOptions } from './middleware.ts';
export { Limiter } from './rate-limit/limiter.ts';
export { createRateLimit } from './rate-limit/middleware.ts';
export type { RateLimitHandler, RateLimitOptions } from './rate-limit/options.ts';
export { Shedder, type ShedOptions } from './shed/shedder.ts';

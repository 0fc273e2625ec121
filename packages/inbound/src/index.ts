export { drainServers } from './drain.ts';
export { createErrorHandler } from './error-handler.ts';
export { Idempotency, type IdempotencyOptions, releaseIdempotencyKey } from './idempotency/middleware.ts';
export { contextOf } from './incoming-request.ts';
export { createMiddleware, type MiddlewareOptions } from './middleware.ts';
export { Limiter } from './rate-limit/limiter.ts';
export { createRateLimit } from './rate-limit/middleware.ts';
export type { RateLimitHandler, RateLimitOptions } from './rate-limit/options.ts';
export { Shedder, type ShedOptions } from './shed/shedder.ts';

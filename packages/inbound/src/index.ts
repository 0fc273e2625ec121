export {
  CONCURRENCY_LIMIT_OPTIONS,
  ConcurrencyLimit,
  type ConcurrencyLimitOptions,
} from './concurrency-limit/concurrency-limit.ts';
export { type ProblemReply, toProblem } from './errors/error-problem.ts';
export type { ProblemBody } from './errors/problem.ts';
export { type FormatProblem, problemFormatter } from './errors/problem-format.ts';
export { failTransactionOf, transactionClientOf } from './idempotency/held-transaction.ts';
export { releaseIdempotencyKey } from './idempotency/key-fate.ts';
export { Idempotency } from './idempotency/middleware.ts';
export { IDEMPOTENCY_OPTIONS, type IdempotencyOptions } from './idempotency/options.ts';
export { runJob } from './jobs/job.ts';
export { createErrorHandler, ERROR_HANDLER_OPTIONS, type ErrorHandlerOptions } from './middleware/error-handler.ts';
export { createMiddleware, MIDDLEWARE_OPTIONS, type MiddlewareOptions } from './middleware/middleware.ts';
export { Limiter } from './rate-limit/limiter.ts';
export { createRateLimit } from './rate-limit/middleware.ts';
export {
  CLIENT_OPTIONS,
  type ConsumeResult,
  type RateLimitHandler,
  type RateLimitOptions,
} from './rate-limit/options.ts';
export { exchangeOf } from './request/exchange.ts';
export { SHED_OPTIONS, Shedder, type ShedOptions } from './shed/shedder.ts';
export { drainServers } from './shutdown/drain.ts';
export { ServerConnections } from './shutdown/server-connections.ts';

export { markFailed, nameOperation } from '@muruna/core';
export type {
  ConcurrencyLimitOptions,
  ConsumeResult,
  ErrorHandlerOptions,
  FormatProblem,
  MiddlewareOptions,
  ProblemBody,
  RateLimitHandler,
  RateLimitOptions,
  ShedOptions,
} from '@muruna/inbound';
export { type ProblemReply, releaseIdempotencyKey, toProblem } from '@muruna/inbound';
export type { Client, ClientResponse, RequestOptions } from '@muruna/outbound';
export { QueryError, type TransactionOptions } from '@muruna/postgres';
export { addLogFields, type JobContext, jobContext } from '@muruna/telemetry';
export type { ClientOptions } from './client.ts';
export * from './common-exports.ts';
export { createResilience } from './create-resilience.ts';
export type { Feature } from './feature.ts';
export type { IdempotencyOptions } from './idempotency.ts';
export { type Postgres, type PostgresOptions, transactionOf } from './postgres.ts';
export type { Resilience, ResilienceOptions } from './resilience.ts';
export type { ShutdownOptions } from './shutdown.ts';

export type {
  ConcurrencyLimitOptions,
  ConsumeResult,
  IdempotencyOptions,
  MiddlewareOptions,
  RateLimitHandler,
  RateLimitOptions,
  ShedOptions,
} from '@muruna/inbound';
export { type ProblemReply, releaseIdempotencyKey, toProblem } from '@muruna/inbound';
export type { Client, ClientResponse, RequestOptions } from '@muruna/outbound';
export type { ClientOptions } from './client.ts';
export * from './common-exports.ts';
export { createResilience } from './create-resilience.ts';
export type { Feature } from './feature.ts';
export type { Resilience, ResilienceOptions } from './resilience.ts';
export type { ShutdownOptions } from './shutdown.ts';

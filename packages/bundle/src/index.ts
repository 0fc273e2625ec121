export type { IdempotencyOptions, MiddlewareOptions, RateLimitHandler, RateLimitOptions } from '@muruna/inbound';
export { releaseIdempotencyKey } from '@muruna/inbound';
export type { Client, ClientResponse, RequestOptions } from '@muruna/outbound';
export type { ClientOptions } from './client.ts';
export * from './common-exports.ts';
export { createResilience } from './create-resilience.ts';
export type { Resilience, ResilienceOptions } from './resilience.ts';

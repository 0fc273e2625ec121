import type { EventTypes, Listener } from '@muruna/core';
import type { IdempotencyOptions, MiddlewareOptions, RateLimitHandler, RateLimitOptions } from '@muruna/inbound';
import type { Client } from '@muruna/outbound';
import type { RedisClient } from '@muruna/redis';
import type { ErrorRequestHandler, RequestHandler, Router } from 'express';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { ClientOptions } from './client.ts';
import type { ClockOption } from './options.ts';
import type { Policy, PolicyOptions } from './policy.ts';

export interface ResilienceOptions extends ClockOption {
  /** This service's name. It scopes everything kept in Redis. */
  service: string;
  /** A URL or an ioredis client. Without it, state is in this process's memory. */
  redis?: string | RedisClient | undefined;
  logger?: Logger | undefined;
  registry?: Registry | undefined;
  /** Default `X-Correlation-Id`. */
  correlationHeader?: string | undefined;
}

export interface Resilience {
  /** Gives each request a correlation ID, a deadline, a log line, metrics and a span. Use it first. */
  middleware(options?: MiddlewareOptions): RequestHandler;
  rateLimit(options: RateLimitOptions): RateLimitHandler;
  /** Runs a request with an `Idempotency-Key` once, and replays its reply. Use it after the body parser. */
  idempotency(options: IdempotencyOptions): RequestHandler;
  /** Logs the real error, answers Muruna's own as problem details, and passes others on. Use it after the routes. */
  errorHandler(): ErrorRequestHandler;
  client(options: ClientOptions): Client;
  /** Guards work that is not HTTP. It retries only if `retry` is given. */
  policy(options: PolicyOptions): Policy;
  /** Routes for operators. Serve them on a private port. */
  ops(): Router;
  /** Returns a function that unsubscribes. */
  on<Name extends keyof EventTypes>(event: Name, listener: Listener<Name>): () => void;
  /** Its lines carry the current request's `correlationId`. */
  readonly logger: Logger;
  readonly registry: Registry;
  /** Ends every connection and timer that this instance started. */
  close(): Promise<void>;
}

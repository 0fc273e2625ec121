import type { Agent, Server } from 'node:http';
import type { ControlOptions } from '@muruna/control';
import { isRedisUrl, type Options, type Subscribe, setting } from '@muruna/core';
import type {
  ConcurrencyLimitOptions,
  ErrorHandlerOptions,
  FormatProblem,
  MiddlewareOptions,
  RateLimitHandler,
  RateLimitOptions,
  ShedOptions,
} from '@muruna/inbound';
import type { AxiosLike, Client } from '@muruna/outbound';
import type { RedisTarget } from '@muruna/redis';
import type { AnyLogger, AnyRegistry, JobContext } from '@muruna/telemetry';
import type { ErrorRequestHandler, RequestHandler, Router } from 'express';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { ClientOptions } from './client.ts';
import type { Feature, FeatureOptions } from './feature.ts';
import type { IdempotencyOptions } from './idempotency.ts';
import type { CLOCK_OPTION } from './options.ts';
import type { Policy, PolicyOptions } from './policy.ts';
import type { Postgres, PostgresOptions } from './postgres.ts';
import type { QueueOptions } from './queue.ts';
import type { Shutdown, ShutdownOptions } from './shutdown.ts';

export const RESILIENCE_OPTIONS = {
  /** A URL or an ioredis client. Without it, state is in this process's memory. */
  redis: setting.custom<RedisTarget>(
    'a URL such as "redis://localhost:6379" or "rediss://user:password@host:6380/0", with the password percent-encoded, or an ioredis client',
    (given) => (typeof given === 'string' ? isRedisUrl(given) : typeof Object(given).callBuffer === 'function'),
  ),
  /** Your application's, such as a tag or a commit. Dashboards tell deploys from restarts by it. */
  version: setting.text('text of at most 100 characters, such as "1.4.2"', /^.{0,100}$/s),
  logger: setting.withMethods<AnyLogger>('a pino logger', 'child', 'bindings', 'info'),
  /** `trace`, `debug`, `info`, `warn`, `error`, `fatal` or `silent`. Default: your logger's, or `info`. */
  logLevel: setting.text(
    'trace, debug, info, warn, error, fatal or silent',
    /^\s*(trace|debug|info|warn|error|fatal|silent)\s*$/i,
  ),
  registry: setting.withMethods<AnyRegistry>('a prom-client registry', 'registerMetric', 'getSingleMetric', 'metrics'),
  /** The application's own body for every refusal and error. The status and headers stay. */
  formatProblem: setting.callback<FormatProblem>(),
  /** Counts, by host, the calls of requests and jobs that no client guards. Default true. */
  watchCalls: setting.flag(),
  /** Default `X-Correlation-Id`. */
  correlationHeader: setting.text('a header name, such as "X-Correlation-Id"', /^[\w-]{1,100}$/),
};

export interface ResilienceOptions
  extends ControlOptions,
    Options<typeof RESILIENCE_OPTIONS>,
    Options<typeof CLOCK_OPTION> {}

export interface Resilience {
  /** Gives each request a correlation ID, a deadline, a log line, metrics and a span. Use it first. */
  middleware(options?: MiddlewareOptions): RequestHandler;
  rateLimit(options: RateLimitOptions): RateLimitHandler;
  /** Bounds each client's requests in progress, over all instances, and answers 429 past that. */
  concurrencyLimit(options: ConcurrencyLimitOptions): RequestHandler;
  /** Under overload, answers 503 early, lowest priority first. Use it right after `middleware()`. */
  shed(options: ShedOptions): RequestHandler;
  /** Runs a request with an `Idempotency-Key` once, and replays its reply. Use it after the body parser. */
  idempotency(options: IdempotencyOptions): RequestHandler;
  /** Logs the real error, answers Muruna's own as problem details, and passes others on. Use it after the routes. */
  errorHandler(options?: ErrorHandlerOptions): ErrorRequestHandler;
  client(options: ClientOptions): Client;
  /** A `fetch` for any URL. The client whose `baseUrl` covers a call guards it. It may replace `globalThis.fetch`. */
  readonly fetch: typeof fetch;
  /** Has each call of this axios instance guarded by the client that covers it, and returns the instance. */
  guardAxios<Instance extends AxiosLike>(instance: Instance): Instance;
  /** Guards each call through this agent with the client that covers it, and returns the agent. It never retries. */
  guardAgent<Given extends Agent>(agent: Given): Given;
  /** Guards work that is not HTTP. It retries only if `retry` is given. */
  policy(options: PolicyOptions): Policy;
  /** A `pg` pool under a policy. It can also be the `store` of `idempotency()`. */
  postgres(options: PostgresOptions): Postgres;
  /** Runs a job in the context that `jobContext()` gave, or in a new one. A deadline stops no call after a write. */
  run<T>(
    context: (JobContext & { deadlineMs?: number | undefined }) | null | undefined,
    work: () => T,
  ): Promise<Awaited<T>>;
  /** A switch for an optional feature or a background job. */
  feature(name: string, options?: FeatureOptions): Feature;
  /** Shows one of the application's own queues in the metrics, the command and the console. */
  queue(options: QueueOptions): void;
  /** `/metrics`, `/healthz`, `/readyz`, `/control` and `/console`. Serve them on a private port. */
  ops(): Router;
  /** On a signal: turns readiness off, lets requests finish, flushes telemetry and exits. */
  gracefulShutdown(servers: Server | Server[], options?: ShutdownOptions): Shutdown;
  /** Returns a function that unsubscribes. */
  readonly on: Subscribe;
  /** Its lines carry the current request's `correlationId`. */
  readonly logger: Logger;
  readonly registry: Registry;
  /** Ends every connection, timer and signal listener that this instance started. */
  close(): Promise<void>;
}

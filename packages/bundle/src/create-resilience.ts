import { checkSettings, field, LiveSettings } from '@muruna/control/settings';
import { createRuntime } from '@muruna/core';
import { createErrorHandler, createMiddleware } from '@muruna/inbound';
import { type Client, createClient, type Upstream } from '@muruna/outbound';
import { attachTelemetry } from '@muruna/telemetry';
import express, { type RequestHandler } from 'express';
import { z } from 'zod';
import { makeUpstream } from './client.ts';
import { makeIdempotency } from './idempotency.ts';
import { CLOCK, type Parts, withMethods } from './parts.ts';
import { makePolicy } from './policy.ts';
import { makeRateLimit } from './rate-limit.ts';
import type { Resilience, ResilienceOptions } from './resilience.ts';
import { openStores, REDIS } from './stores.ts';

const HEADER_NAME = 'a header name, such as "X-Correlation-Id"';

const SCHEMA: z.ZodType = field
  .group({
    redis: REDIS,
    logger: withMethods('a pino logger', 'child', 'bindings', 'info'),
    registry: withMethods('a prom-client registry', 'registerMetric', 'getSingleMetric', 'metrics'),
    correlationHeader: z.string({ error: HEADER_NAME }).regex(/^[\w-]{1,100}$/, { error: HEADER_NAME }),
    clock: CLOCK,
  })
  .extend({ service: field.name() });

const MIDDLEWARE_SCHEMA: z.ZodType = field.group({ deadlineMs: field.duration(), recordPath: field.flag() });

export function createResilience(options: ResilienceOptions): Resilience {
  checkSettings('createResilience()', SCHEMA, options);
  const { correlationHeader = 'X-Correlation-Id' } = options;
  const runtime = createRuntime(options.clock);
  const telemetry = attachTelemetry(runtime, options);
  const stores = openStores(runtime, options.service, options.redis);
  const parts: Parts = {
    runtime,
    settings: new LiveSettings(runtime),
    limitStore: stores.limits,
  };
  const upstreams: Upstream[] = [];

  return {
    middleware(middlewareOptions = {}): RequestHandler {
      checkSettings('middleware()', MIDDLEWARE_SCHEMA, middlewareOptions);
      return createMiddleware(runtime, correlationHeader, middlewareOptions);
    },
    rateLimit: (limitOptions) => makeRateLimit(parts, limitOptions),
    idempotency: (keyOptions) => makeIdempotency(runtime, stores.idempotency, keyOptions).middleware,
    errorHandler: () => createErrorHandler(runtime),
    client(clientOptions): Client {
      const upstream = makeUpstream(parts, correlationHeader, clientOptions);
      upstreams.push(upstream);
      return createClient(upstream);
    },
    policy: (policyOptions) => makePolicy(parts, policyOptions),
    ops: () => express.Router().get('/metrics', telemetry.metricsEndpoint),
    on: (event, listener) => runtime.events.on(event, listener),
    logger: telemetry.logger,
    registry: telemetry.registry,
    async close(): Promise<void> {
      await Promise.all(upstreams.map((upstream) => upstream.connections.close()));
      stores.close();
      await telemetry.close();
    },
  };
}

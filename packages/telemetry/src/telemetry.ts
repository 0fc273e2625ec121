import { ConfigError, type Runtime } from '@muruna/core';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { isOlder } from './is-older.ts';
import { logEvents } from './logs/event-log.ts';
import { createLogger } from './logs/logger.ts';
import { createRequestLog } from './logs/request-log.ts';
import { recordDependencies } from './metrics/dependency-metrics.ts';
import { recordInboundGuards } from './metrics/inbound-metrics.ts';
import { Metrics } from './metrics/metrics.ts';
import { recordOperations } from './metrics/operations-metrics.ts';
import { recordProcess } from './metrics/process-metrics.ts';
import { recordQueues } from './metrics/queue-metrics.ts';
import { recordRequests } from './metrics/request-metrics.ts';
import { createScraper, type Scrape } from './metrics/scrape.ts';
import { recordWatchedCalls } from './metrics/watched-metrics.ts';
import { flushSdk, waitBriefly } from './sdk.ts';
import { untraced } from './tracing/traced.ts';
import { Tracing } from './tracing/tracing.ts';

/** A pino logger. It has only these members, so that a logger from another version of pino fits. */
export interface AnyLogger extends Pick<Logger, 'bindings' | 'level'> {
  readonly version?: string;
}

/** A prom-client registry, of any version. */
export type AnyRegistry = Pick<Registry, 'metrics' | 'removeSingleMetric'>;

export interface TelemetryOptions {
  readonly service: string;
  readonly version?: string | undefined;
  readonly logger?: AnyLogger | undefined;
  readonly logLevel?: string | undefined;
  readonly registry?: AnyRegistry | undefined;
}

export interface Telemetry {
  readonly logger: Logger;
  readonly registry: Registry;
  /** Reads the registry, without any metric that fails to be read within 2 s. */
  scrape(): Promise<Scrape>;
  /** Flushes spans, metrics and logs, and stops the gauges. It never fails, and waits 2 s at most. */
  close(): Promise<void>;
}

/** An older pino does not tell a mixin which logger is writing, so every log call would throw. */
function refuseOldPino(version: string | undefined): void {
  if (version === undefined || !isOlder(version, '8.14')) return;
  throw new ConfigError(`logger is from pino ${version}, and Muruna needs 8.14 or later. Run: npm install pino@latest`);
}

/** Turns an instance's events into logs, metrics and spans. Call it before any guard is created. */
export function attachTelemetry(runtime: Runtime, options: TelemetryOptions): Telemetry {
  const { service } = options;
  const registry = (options.registry ?? new Registry()) as Registry;
  refuseOldPino(options.logger?.version);
  const logger = createLogger(service, options.logger as Logger | undefined, options.logLevel);
  logEvents(runtime, logger);

  const metrics = new Metrics(registry);
  recordInboundGuards(runtime, metrics);
  recordDependencies(runtime, metrics);
  recordWatchedCalls(runtime, metrics);
  recordQueues(runtime, metrics);
  recordOperations(runtime, metrics);
  const countRequest = recordRequests(runtime, metrics);
  const stopWatchingProcess = recordProcess(metrics, options.version);

  const tracing = new Tracing(runtime.events, (provider) => metrics.mirror(service, provider));
  runtime.instrumentation = {
    requestLog: (pinoHttp) => createRequestLog(runtime.events, service, logger, pinoHttp),
    request(record, req, next): void {
      if (record.isIgnored) {
        untraced(next);
        return;
      }
      countRequest(1);
      tracing.request(record, req, next);
    },
    forget(record, next): void {
      countRequest(-1);
      // A span that never ends is never sent.
      record.trace = undefined;
      untraced(next);
    },
    job: (record, context, start) => tracing.job(record, context, start),
    attempt: (record, start) => tracing.attempt(record, start),
  };

  return {
    logger,
    registry,
    scrape: createScraper(registry, runtime.events),
    async close(): Promise<void> {
      await waitBriefly(flushSdk(), new Promise((resolve) => logger.flush(resolve)));
      stopWatchingProcess();
      metrics.close();
    },
  };
}

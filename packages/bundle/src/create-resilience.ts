import { CONTROL_OPTIONS, Control } from '@muruna/control';
import { optionsCheck } from '@muruna/control/settings';
import { ConfigError, createRuntime, type DependencyKind, type Fault, INJECT_FAULT, subscriberFor } from '@muruna/core';
import {
  createErrorHandler,
  createMiddleware,
  ERROR_HANDLER_OPTIONS,
  type Idempotency,
  MIDDLEWARE_OPTIONS,
  problemFormatter,
  runJob,
  type Shedder,
} from '@muruna/inbound';
import {
  type Client,
  createClient,
  guardAgent,
  guardAxios,
  guardFetch,
  type Upstream,
  watchHosts,
  watchWrites,
} from '@muruna/outbound';
import { attachTelemetry } from '@muruna/telemetry';
import type { ErrorRequestHandler, RequestHandler, Router } from 'express';
import { makeUpstream } from './client.ts';
import { joinWorkers } from './cluster/workers.ts';
import { makeConcurrencyLimit } from './concurrency-limit.ts';
import { makeFeature } from './feature.ts';
import { makeIdempotency } from './idempotency.ts';
import { opsRouter } from './ops.ts';
import { CLOCK_OPTION, refusingRequests, withoutBlanks, withoutOptions } from './options.ts';
import type { Parts } from './parts.ts';
import { makePolicy } from './policy.ts';
import { makePostgres } from './postgres.ts';
import { addQueue } from './queue.ts';
import { makeRateLimit } from './rate-limit.ts';
import { RESILIENCE_OPTIONS, type Resilience, type ResilienceOptions } from './resilience.ts';
import { makeShedder } from './shed.ts';
import { gracefulShutdown } from './shutdown.ts';
import { openStores } from './stores.ts';

type HandlerMaker = 'middleware' | 'rateLimit' | 'concurrencyLimit' | 'shed' | 'idempotency' | 'errorHandler' | 'ops';

const FROM_ENVIRONMENT = ['redis', 'policyFile', 'controlToken', 'controlReadToken', 'correlationHeader', 'logLevel'];

const checkOptions = optionsCheck('createResilience', CONTROL_OPTIONS, RESILIENCE_OPTIONS, CLOCK_OPTION);
const checkMiddlewareOptions = optionsCheck('middleware', MIDDLEWARE_OPTIONS);
const checkErrorHandlerOptions = optionsCheck('errorHandler', ERROR_HANDLER_OPTIONS);

function keep<T>(list: T[], item: T): T {
  list.push(item);
  return item;
}

export function createResilience(settings: ResilienceOptions): Resilience {
  const options = withoutBlanks(settings, FROM_ENVIRONMENT);
  checkOptions(options);
  const { service, redis, correlationHeader = 'X-Correlation-Id' } = options;
  const runtime = createRuntime(options.clock);
  const control = new Control(runtime, options, redis !== undefined);
  const telemetry = attachTelemetry(runtime, options);
  try {
    control.loadPolicyFile();
  } catch (error) {
    void Promise.all([control.close(), telemetry.close()]);
    throw error;
  }
  const stores = openStores(runtime, service, redis, () => control.fleetSize());
  const workers = joinWorkers(runtime, options, telemetry.scrape);
  control.join(stores.control ?? workers?.controlStore);

  const parts: Parts = { runtime, settings: control.settings, limitStore: stores.limits };
  const upstreams: Upstream[] = [];
  const shedders: Shedder[] = [];
  const idempotencies: Idempotency[] = [];
  const opsRouters: Router[] = [];
  const jobs = new Set<Promise<unknown>>();
  const closeListeners: (() => void)[] = [];
  let closing: Promise<void> | undefined;
  let stopWatching: (() => void) | undefined;
  let stopCounting: (() => void) | undefined;

  const formatted = problemFormatter(runtime.events, options.formatProblem);
  const onClose = (listener: () => void): void => void closeListeners.push(listener);
  const withFaults = <T>(target: T, kind: DependencyKind, name: string): T =>
    Object.defineProperty(target, INJECT_FAULT, {
      value: (fault: Fault) => control.injectFault({ kind, name }, fault),
    });

  /** Starts counting unguarded writes. Only `idempotency()` and `postgres()` need that count. */
  function watchingWrites<T>(asker: T): T {
    stopWatching ??= watchWrites(upstreams);
    return asker;
  }

  function countCalls(): void {
    if (options.watchCalls !== false && closing === undefined) stopCounting ??= watchHosts(runtime);
  }

  function backgroundWork(): number {
    return idempotencies.reduce((sum, { heldKeys }) => sum + heldKeys, runtime.openCalls);
  }

  async function closeParts(): Promise<void> {
    for (const shedder of shedders) shedder.close();
    await Promise.all([
      // A guard stays on the application's agent or axios, so its calls must find no client from here on.
      ...upstreams.splice(0).map((upstream) => upstream.close()),
      ...idempotencies.map((idempotency) => idempotency.close()),
      control.close(),
    ]);
    stopWatching?.();
    stopCounting?.();
    stores.close();
    workers?.close();
    await telemetry.close();
    for (const listener of closeListeners) listener();
  }

  function close(): Promise<void> {
    closing ??= closeParts();
    return closing;
  }

  const handlerMakers = refusingRequests<Pick<Resilience, HandlerMaker>>({
    middleware(given = {}): RequestHandler {
      checkMiddlewareOptions(given);
      countCalls();
      return formatted(createMiddleware(runtime, correlationHeader, given));
    },
    rateLimit: (given) => formatted(makeRateLimit(parts, given)),
    concurrencyLimit: (given) => formatted(makeConcurrencyLimit(parts, stores.places, given)),
    shed: (given) => formatted(keep(shedders, makeShedder(parts, given)).middleware),
    idempotency: (given) =>
      formatted(keep(idempotencies, watchingWrites(makeIdempotency(runtime, stores.idempotency, given))).middleware),
    errorHandler(given = {}): ErrorRequestHandler {
      checkErrorHandlerOptions(given);
      return formatted(createErrorHandler(runtime, given));
    },
    ops: withoutOptions('ops', () => keep(opsRouters, opsRouter(telemetry, control, workers))),
  });

  return {
    ...handlerMakers,
    client(given): Client {
      const upstream = keep(upstreams, makeUpstream(parts, correlationHeader, given));
      return withFaults(createClient(upstream), 'client', given.name);
    },
    fetch: guardFetch(upstreams),
    guardAxios: (instance) => guardAxios(upstreams, instance),
    guardAgent: (agent) => guardAgent(upstreams, agent),
    policy: (given) => withFaults(makePolicy(parts, given), 'policy', given.name),
    postgres: (given) => withFaults(watchingWrites(makePostgres(parts, service, given)), 'policy', given.name),
    run(context, work): Promise<Awaited<ReturnType<typeof work>>> {
      if (typeof work !== 'function') throw new ConfigError('run() takes a context and a function: run({}, work).');
      countCalls();
      const job = runJob(runtime, context, work);
      jobs.add(job);
      return job.finally(() => jobs.delete(job));
    },
    feature: (name, given) => makeFeature(parts, name, given),
    queue: (given) => addQueue(parts, given),
    gracefulShutdown: (servers, given) =>
      gracefulShutdown({ runtime, opsRouters, jobs, backgroundWork, onClose, close }, servers, given),
    on: subscriberFor(runtime.events),
    logger: telemetry.logger,
    registry: telemetry.registry,
    close,
  };
}

import type { IncomingMessage } from 'node:http';
import type { AttemptRecord, Events, RequestRecord } from '@muruna/core';
import { type Context, context, diag, type Tracer, trace } from '@opentelemetry/api';
import { registeredProviders } from '../sdk.ts';
import { endAttemptSpan, startAttemptSpan } from './attempt-spans.ts';
import { endJobSpanAfter, startJobSpan } from './job-spans.ts';
import { endServerSpan, startServerSpan } from './server-spans.ts';
import { addSpanEvents } from './span-events.ts';

/** Runs requests and attempts in spans for as long as an SDK is registered, whenever that begins. */
export class Tracing {
  readonly #onMeterProvider: (provider: object) => void;
  #tracerProvider: object | undefined;
  #meterProvider: object | undefined;
  #tracer: Tracer | undefined;

  /** `onMeterProvider` shares the check for an SDK, so that each request and attempt makes only one. */
  constructor(events: Events, onMeterProvider: (provider: object) => void) {
    this.#onMeterProvider = onMeterProvider;
    events.on('request', endServerSpan);
    events.on('attempt', endAttemptSpan);
    addSpanEvents(events);
    this.#currentTracer();
  }

  request(record: RequestRecord, req: IncomingMessage, next: () => void): void {
    const tracer = this.#currentTracer();
    if (tracer === undefined) next();
    else context.with(orActive(startServerSpan, tracer, record, req), next);
  }

  job<T>(record: RequestRecord, carrier: Record<string, unknown>, start: () => Promise<T>): Promise<T> {
    const tracer = this.#currentTracer();
    if (tracer === undefined) return start();
    return endJobSpanAfter(record, context.with(orActive(startJobSpan, tracer, record, carrier), start));
  }

  attempt<T>(record: AttemptRecord, start: (record: AttemptRecord) => T): T {
    const tracer = this.#currentTracer();
    if (tracer === undefined) return start(record);
    return context.with(orActive(startAttemptSpan, tracer, record), start, undefined, record);
  }

  #currentTracer(): Tracer | undefined {
    const providers = registeredProviders();
    if (providers === undefined) return undefined;
    if (providers.trace !== this.#tracerProvider) {
      this.#tracerProvider = providers.trace;
      this.#tracer = providers.trace && trace.getTracer('muruna');
    }
    if (providers.metrics !== this.#meterProvider) {
      this.#meterProvider = providers.metrics;
      if (providers.metrics !== undefined) this.#onMeterProvider(providers.metrics);
    }
    return this.#tracer;
  }
}

/** The application's sampler, processor or propagator may throw. The span is then lost, and the work still runs. */
function orActive<Args extends unknown[]>(startSpan: (...args: Args) => Context, ...args: Args): Context {
  try {
    return startSpan(...args);
  } catch (error) {
    diag.error('muruna: a span could not be started', error);
    return context.active();
  }
}

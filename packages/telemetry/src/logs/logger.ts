import { currentRequest, describeError, type RequestRecord } from '@muruna/core';
import { isSpanContextValid, type Span, trace } from '@opentelemetry/api';
import { type Logger, pino } from 'pino';
import { registeredProviders } from '../sdk.ts';
import { contextFor } from '../tracing/traced.ts';

/** Ties a logger and its children to one request, wherever they are used. */
export const OWN_REQUEST = Symbol('muruna.request');

export type RequestLogger = Logger & { [OWN_REQUEST]?: RequestRecord };

type Fields = Record<string, unknown>;
type Mixin = (fields: object, level: number, logger?: RequestLogger) => Fields;

/** pino has no option for a child's mixin, and each copy of pino has its own symbol for it. */
function mixinKey(logger: object | null): symbol | undefined {
  if (logger === null) return undefined;
  const own = Object.getOwnPropertySymbols(logger).find((key) => key.description === 'pino.mixin');
  return own ?? mixinKey(Object.getPrototypeOf(logger));
}

/** The names are OpenTelemetry's, so its own instrumentation of pino adds no second pair. */
export function addTraceIds(fields: Fields, span: Span | undefined): Fields {
  const ids = span?.spanContext();
  if (ids === undefined || !isSpanContextValid(ids)) return fields;
  fields.trace_id = ids.traceId;
  fields.span_id = ids.spanId;
  return fields;
}

function withIds(inherited: Mixin | undefined): Mixin {
  return (given, level, logger) => {
    const fields = { ...inherited?.(given, level, logger) };
    const request = logger?.[OWN_REQUEST] ?? currentRequest();
    if (request !== undefined) fields.correlationId = request.correlationId;
    if (registeredProviders()?.trace === undefined) return fields;
    return addTraceIds(fields, trace.getSpan(contextFor(request)));
  };
}

/** A child of the application's logger whose lines carry the current request's IDs. The parent is left as it was. */
export function createLogger(service: string, parent: Logger = pino()): Logger {
  const bindings = 'service' in parent.bindings() ? {} : { service };
  const logger = parent.child(bindings, { serializers: { err: (error: unknown) => describeError(error) } });
  const key = mixinKey(logger);
  if (key !== undefined) {
    const mixins = logger as unknown as Record<symbol, Mixin | undefined>;
    mixins[key] = withIds(mixins[key]);
  }
  return logger;
}

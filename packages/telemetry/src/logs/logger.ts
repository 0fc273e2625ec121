import { currentRequest, describeError, type RequestRecord } from '@muruna/core';
import { isSpanContextValid, type Span, trace } from '@opentelemetry/api';
import type { Logger } from 'pino';
import { registeredProviders } from '../sdk.ts';
import { contextFor } from '../tracing/traced.ts';
import { maskErrors, maskFields } from './mask-errors.ts';
import { changePinoSetting } from './pino-internals.ts';
import { standardOutputLogger } from './standard-output.ts';

/** Ties a logger and its children to one request, wherever they are used. */
export const OWN_REQUEST = Symbol('muruna.request');

export type RequestLogger = Logger & { [OWN_REQUEST]?: RequestRecord };

type Fields = Record<string, unknown>;
type Mixin = (fields: object, level: number, logger: RequestLogger) => Fields;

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
    const request = logger[OWN_REQUEST] ?? currentRequest();
    if (request?.logFields !== undefined) Object.assign(fields, maskFields(logger, request.logFields));
    if (request !== undefined) fields.correlationId = request.correlationId;
    if (registeredProviders()?.trace === undefined) return fields;
    return addTraceIds(fields, trace.getSpan(contextFor(request)));
  };
}

/** A child of the application's logger whose lines carry the current request's IDs. The parent is left as it was. */
export function createLogger(service: string, parent: Logger = standardOutputLogger(), level?: string): Logger {
  const bindings = 'service' in parent.bindings() ? {} : { service };
  const logger = parent.child(bindings, { serializers: { err: (error: unknown) => describeError(error) } });
  changePinoSetting<Mixin | undefined>(logger, 'mixin', withIds);
  maskErrors(logger);
  if (level !== undefined) logger.level = level.trim().toLowerCase();
  return logger;
}

import { type AttemptRecord, CancelledError } from '@muruna/core';
import {
  type Attributes,
  type Context,
  propagation,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { attemptErrorLabel, methodLabel, spanMethod } from '../labels.ts';
import { contextFor, SUPPRESS_TRACING, spanOf, type Traced } from './traced.ts';

/** Returns the context to run the attempt in. */
export function startAttemptSpan(tracer: Tracer, attempt: AttemptRecord): Context {
  const { dependency, http } = attempt;
  const parent = contextFor(attempt.request);
  const name = http === undefined ? dependency.name : spanMethod(http.method);
  const kind = http === undefined ? SpanKind.INTERNAL : SpanKind.CLIENT;
  const span = tracer.startSpan(name, { kind, attributes: attributesOf(attempt) }, parent);
  const inside = trace.setSpan(parent, span);
  attempt.trace = { span, isAdopted: false } satisfies Traced;
  // A policy's work keeps its own instrumentation, such as a database driver's.
  if (http === undefined) return inside;
  propagation.inject(inside, http.headers);
  // Instrumentation of undici would add a second span and a second `traceparent`.
  return inside.setValue(SUPPRESS_TRACING, true);
}

function attributesOf({ dependency, number, isHedge, replica, http }: AttemptRecord): Attributes {
  const attributes: Attributes = { 'muruna.dependency': dependency.name };
  if (isHedge) attributes['muruna.hedge'] = true;
  if (replica !== undefined) attributes['muruna.replica'] = replica;
  if (number > 1) attributes[http === undefined ? 'muruna.resend_count' : 'http.request.resend_count'] = number - 1;
  if (http === undefined) return attributes;

  const { origin, hostname, port, protocol } = http.origin;
  attributes['http.request.method'] = methodLabel(http.method);
  attributes['server.address'] = hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
  attributes['server.port'] = Number(port) || (protocol === 'https:' ? 443 : 80);
  // A path or a query can hold a secret.
  attributes['url.full'] = origin;
  return attributes;
}

export function endAttemptSpan(attempt: AttemptRecord): void {
  const span = spanOf(attempt);
  if (span === undefined || !span.isRecording()) return;
  const { http, error, outcome } = attempt;
  span.setAttribute('muruna.outcome', outcome);
  if (http?.status !== undefined) span.setAttribute('http.response.status_code', http.status);

  const isBusinessError = http === undefined && outcome === 'success';
  const errorType = isBusinessError ? '' : attemptErrorLabel(attempt);
  if (error instanceof CancelledError && outcome === 'neutral') span.setAttribute('muruna.cancelled', true);
  else if (errorType !== '') span.setAttribute('error.type', errorType).setStatus({ code: SpanStatusCode.ERROR });
  span.end();
}

import type { IncomingMessage } from 'node:http';
import type { TLSSocket } from 'node:tls';
import { describeError, type RequestRecord, requestOutcome } from '@muruna/core';
import {
  type Context,
  context,
  createContextKey,
  propagation,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { errorLabel, methodLabel, spanMethod } from '../labels.ts';
import { SERVING, SUPPRESS_TRACING, type TracedRequest } from './traced.ts';

/** Where OpenTelemetry's HTTP instrumentation keeps its server span, and looks for the route at the end. */
const RPC_METADATA = createContextKey('OpenTelemetry SDK Context Key RPC_METADATA');

interface RpcMetadata {
  readonly span: Span;
  route?: string;
}

/** The server span that other instrumentation, or an outer instance, has already made for this request. */
function existingSpan(active: Context, req: IncomingMessage): Span | undefined {
  const serving = active.getValue(SERVING) as TracedRequest | undefined;
  if (serving !== undefined) return serving.req === req ? serving.span : undefined;
  const metadata = active.getValue(RPC_METADATA) as RpcMetadata | undefined;
  if (metadata !== undefined) return metadata.span;
  const span: (Span & { kind?: SpanKind }) | undefined = trace.getSpan(active);
  return span?.kind === SpanKind.SERVER && span.isRecording() ? span : undefined;
}

/** Returns the context to serve the request in. */
export function startServerSpan(tracer: Tracer, record: RequestRecord, req: IncomingMessage): Context {
  const active = context.active();
  // The application told its own instrumentation to ignore this request.
  if (active.getValue(SUPPRESS_TRACING)) return active;

  const adopted = existingSpan(active, req);
  const parent = adopted === undefined ? propagation.extract(ROOT_CONTEXT, req.headers) : active;
  const span = adopted ?? newSpan(tracer, record, req, parent);
  return serveIn(parent, record, { span, isAdopted: adopted !== undefined, req });
}

/** Makes a span that of a request or a job, and returns the context in which it is active. */
export function serveIn(parent: Context, record: RequestRecord, own: Omit<TracedRequest, 'context'>): Context {
  const { span, isAdopted, req } = own;
  span.setAttribute('muruna.correlation_id', record.correlationId);
  const traced: TracedRequest = { span, isAdopted, req, context: parent };
  traced.context = trace.setSpan(parent, span).setValue(SERVING, traced);
  record.trace = traced;
  return traced.context;
}

function newSpan(tracer: Tracer, { method }: RequestRecord, req: IncomingMessage, parent: Context): Span {
  const attributes = {
    'http.request.method': methodLabel(method),
    'url.scheme': (req.socket as TLSSocket | null)?.encrypted ? 'https' : 'http',
  };
  return tracer.startSpan(spanMethod(method), { kind: SpanKind.SERVER, attributes }, parent);
}

export function endServerSpan(record: RequestRecord): void {
  const traced = record.trace as TracedRequest | undefined;
  if (traced === undefined) return;
  const { span, isAdopted } = traced;
  if (isAdopted && record.route !== undefined) {
    const metadata = traced.context.getValue(RPC_METADATA) as RpcMetadata | undefined;
    if (metadata !== undefined) metadata.route = record.route;
  }
  if (!span.isRecording()) return;
  describeRequest(span, record);
  if (!isAdopted) span.end();
}

function describeRequest(span: Span, record: RequestRecord): void {
  const { method, route, path, status, isAborted, refusedBy, error } = record;
  span.setAttribute('http.response.status_code', status);
  if (route !== undefined) span.setAttribute('http.route', route);
  nameSpan(span, route === undefined ? spanMethod(method) : `${spanMethod(method)} ${route}`, record);
  if (path !== undefined) span.setAttribute('url.path', path);
  if (isAborted) span.setAttribute('muruna.aborted', true);
  if (refusedBy !== undefined) {
    span.addEvent('muruna.refused', { 'muruna.guard.kind': refusedBy.kind, 'muruna.guard.name': refusedBy.name });
  }
  const outcome = requestOutcome(record);
  span.setAttribute('muruna.outcome', outcome);
  if (outcome === 'error') failSpan(span, status >= 500 ? String(status) : errorLabel(error), error);
}

/** A span with neither a route nor an operation keeps its name, which other instrumentation may have given. */
export function nameSpan(span: Span, start: string, { route, operation, operationLabel }: RequestRecord): void {
  if (operation !== undefined)
    span.setAttribute('muruna.operation', operation).updateName(`${start} ${operationLabel}`);
  else if (route !== undefined) span.updateName(start);
}

export function failSpan(span: Span, errorType: string, error: unknown): void {
  span.setAttribute('error.type', errorType);
  span.setStatus({ code: SpanStatusCode.ERROR });
  if (error === undefined) return;
  const { type, message, stack } = describeError(error, 0);
  span.addEvent('exception', {
    'exception.type': type,
    'exception.message': message,
    'exception.stacktrace': stack,
  });
}

import {
  type Context,
  context,
  createContextKey,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  TraceFlags,
  trace,
} from '@opentelemetry/api';

/** Other instrumentation records nothing in a context that has this. The name is the SDK's own. */
export const SUPPRESS_TRACING = createContextKey('OpenTelemetry SDK Context Key SUPPRESS_TRACING');

/** Runs `work`, and whatever it starts, where no instrumentation makes a span. */
export function untraced<T>(work: () => T): T {
  return context.with(ROOT_CONTEXT.setValue(SUPPRESS_TRACING, true), work);
}

/** Marks the contexts that descend from one request's, with its `TracedRequest`. */
export const SERVING = createContextKey('muruna.request');

/** What a record's `trace` holds while an SDK is running. */
export interface Traced {
  readonly span: Span;
  /** The span belongs to other instrumentation, which ends it. */
  readonly isAdopted: boolean;
}

export interface TracedRequest extends Traced {
  readonly req: object;
  /** Has `span` as its active span. */
  context: Context;
}

interface Traceable {
  readonly trace: unknown;
}

export function spanOf(record: Traceable | undefined): Span | undefined {
  return (record?.trace as Traced | undefined)?.span;
}

export function isAdopted(record: Traceable): boolean {
  return (record.trace as Traced | undefined)?.isAdopted === true;
}

/** Only a sampled span can be looked up later. */
export function exemplarOf(record: Traceable): SpanContext | undefined {
  const ids = spanOf(record)?.spanContext();
  return ids !== undefined && ids.traceFlags & TraceFlags.SAMPLED ? ids : undefined;
}

/**
 * The context for work done on behalf of `request`. That is the active one, unless a stream's event or a shared timer
 * has lost it, or brought another request's.
 */
export function contextFor(request: Traceable | undefined): Context {
  const active = context.active();
  const own = request?.trace as TracedRequest | undefined;
  const serving = active.getValue(SERVING) as TracedRequest | undefined;
  if (serving !== undefined) return serving.span === own?.span ? active : (own?.context ?? ROOT_CONTEXT);
  return own === undefined || trace.getSpan(active) !== undefined ? active : own.context;
}

import { type Context, type Span, type SpanContext, TraceFlags } from '@opentelemetry/api';

/** What a record's `trace` holds while an SDK is running. */
export interface Traced {
  readonly span: Span;
  /** Has `span` as its active span. */
  readonly context: Context;
  /** The span belongs to other instrumentation, which ends it. */
  readonly isAdopted: boolean;
}

interface Traceable {
  readonly trace: unknown;
}

export function tracedOf(record: Traceable | undefined): Traced | undefined {
  return record?.trace as Traced | undefined;
}

export function isAdopted(record: Traceable): boolean {
  return tracedOf(record)?.isAdopted === true;
}

/** Only a sampled span can be looked up later. */
export function exemplarOf(record: Traceable): SpanContext | undefined {
  const ids = tracedOf(record)?.span.spanContext();
  return ids !== undefined && ids.traceFlags & TraceFlags.SAMPLED ? ids : undefined;
}

import { currentRequest, type RequestRecord } from '@muruna/core';
import { type Context, diag, propagation, SpanKind, type TextMapGetter, type Tracer } from '@opentelemetry/api';
import { errorLabel } from '../labels.ts';
import { failSpan, nameSpan, serveIn } from './server-spans.ts';
import { contextFor, spanOf } from './traced.ts';

/** Plain JSON. With other propagators than W3C's, it has their fields. */
export interface JobContext {
  correlationId?: string | undefined;
  traceparent?: string | undefined;
  tracestate?: string | undefined;
}

const MAX_FIELD_LENGTH = 8192;

/** Propagators expect headers, and a queue can bring anything. */
const TEXT_FIELDS: TextMapGetter<Record<string, unknown>> = {
  keys: (carrier) => Object.keys(carrier),
  get(carrier, key): string | undefined {
    const value = carrier[key];
    return typeof value === 'string' && value.length <= MAX_FIELD_LENGTH ? value : undefined;
  },
};

/** The current correlation ID and trace, to put in a job and give to `resilience.run`. It has no deadline. */
export function jobContext(): JobContext {
  const request = currentRequest();
  const carrier: JobContext = request === undefined ? {} : { correlationId: request.correlationId };
  propagation.inject(contextFor(request), carrier);
  return carrier;
}

/** Returns the context to run the job in. Where `carrier` has no trace, the parent is the consumer's own span, if any. */
export function startJobSpan(tracer: Tracer, job: RequestRecord, carrier: Record<string, unknown>): Context {
  const parent = propagation.extract(contextFor(undefined), carrier, TEXT_FIELDS);
  const span = tracer.startSpan('job', { kind: SpanKind.CONSUMER }, parent);
  return serveIn(parent, job, { span, isAdopted: false, req: job });
}

export async function endJobSpanAfter<T>(job: RequestRecord, result: Promise<T>): Promise<T> {
  const span = spanOf(job);
  try {
    const value = await result;
    if (span !== undefined && job.isMarkedFailed) failSpan(span, errorLabel(job.error), job.error);
    return value;
  } catch (error) {
    if (span !== undefined) failSpan(span, errorLabel(error), error);
    throw error;
  } finally {
    try {
      if (span !== undefined) nameSpan(span, 'job', job);
      span?.end();
    } catch (error) {
      diag.error('muruna: a span could not be ended', error);
    }
  }
}

import { currentRequest, type Events, type InternalEvents, type RequestRecord } from '@muruna/core';
import { type Span, trace } from '@opentelemetry/api';
import { errorLabel } from '../labels.ts';
import { registeredProviders } from '../sdk.ts';
import { contextFor, spanOf } from './traced.ts';

/** The span of the code that is running, or the request's once that one has ended. */
function openSpan(request: RequestRecord | undefined = currentRequest()): Span | undefined {
  if (registeredProviders()?.trace === undefined) return undefined;
  return [trace.getSpan(contextFor(request)), spanOf(request)].find((span) => span?.isRecording());
}

/** Shows in the trace what happens between attempts, or in place of them. */
export function addSpanEvents(events: Events): void {
  events.on('retry', ({ dependency, attempt, delayMs, error }) => {
    openSpan()?.addEvent('muruna.retry', {
      'muruna.dependency': dependency.name,
      'muruna.attempt': attempt,
      'muruna.delay_ms': Math.round(delayMs),
      'error.type': errorLabel(error),
    });
  });
  events.on('retryDenied', ({ dependency, reason }) => {
    openSpan()?.addEvent('muruna.retry_denied', { 'muruna.dependency': dependency.name, 'muruna.reason': reason });
  });
  events.on('call', ({ dependency, request, result, servedFrom, error }) => {
    if (result === 'rejected') {
      openSpan(request)?.addEvent('muruna.rejected', {
        'muruna.dependency': dependency.name,
        'error.type': errorLabel(error),
      });
    }
    if (servedFrom !== undefined) {
      openSpan(request)?.addEvent('muruna.fallback', {
        'muruna.dependency': dependency.name,
        'muruna.source': servedFrom,
      });
    }
  });
  const addBreaker = ({ dependency, to, reason, replica }: InternalEvents['breaker'] & { replica?: string }): void => {
    openSpan()?.addEvent('muruna.breaker', {
      'muruna.dependency': dependency.name,
      'muruna.state': to,
      'muruna.reason': reason,
      ...(replica && { 'muruna.replica': replica }),
    });
  };
  events.on('breaker', addBreaker);
  events.on('replicaBreaker', addBreaker);
  events.on('fault', ({ dependency, kind }) => {
    openSpan()?.addEvent('muruna.fault', { 'muruna.dependency': dependency.name, 'muruna.fault': kind });
  });
  events.on('limit', ({ name, verdict }) => {
    if (verdict !== 'delayed' && verdict !== 'observed') return;
    openSpan()?.addEvent('muruna.limit', { 'muruna.guard.name': name, 'muruna.decision': verdict });
  });
  events.on('idempotency', ({ name, outcome }) => {
    if (outcome === 'replayed') openSpan()?.addEvent('muruna.replayed', { 'muruna.guard.name': name });
  });
}

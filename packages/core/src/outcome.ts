import type { RequestRecord } from './records.ts';

export const REQUEST_OUTCOMES = ['success', 'client_error', 'limited', 'shed', 'aborted', 'error'] as const;

/** Only `error` is the service's own failure. */
export type RequestOutcome = (typeof REQUEST_OUTCOMES)[number];

/**
 * What became of a request that has ended. Metrics, logs, spans and status all use this one rule, so they agree.
 * For a call, see the `result` in its record.
 */
export function requestOutcome({ status, isAborted, isMarkedFailed, refusedBy, error }: RequestRecord): RequestOutcome {
  if (isMarkedFailed) return 'error';
  // The caller's deadline had passed before the request arrived.
  if (refusedBy?.kind === 'deadline') return 'aborted';
  // A rate limit may reject with a 5xx, and one caller over its limit must not page anyone.
  if (status >= 500 && refusedBy?.kind === 'limit') return 'limited';
  // Switching a route off is shedding load by hand.
  if (status >= 500) return refusedBy?.kind === 'shed' || refusedBy?.kind === 'route' ? 'shed' : 'error';
  // Once a 2xx or 3xx has been sent, a handler's error shows only as a closed connection.
  if (isAborted) return error !== undefined && status < 400 ? 'error' : 'aborted';
  if (status === 429 || refusedBy?.kind === 'limit') return 'limited';
  return status >= 400 ? 'client_error' : 'success';
}

/** Whether a request's duration is the service's latency. That of a refusal or a stream is not. */
export function hasLatency({ refusedBy, isStream }: RequestRecord): boolean {
  return refusedBy === undefined && !isStream;
}

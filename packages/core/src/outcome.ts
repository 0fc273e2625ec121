import type { RequestRecord } from './records.ts';

export const REQUEST_OUTCOMES = ['success', 'client_error', 'limited', 'shed', 'aborted', 'error'] as const;

/** Only `error` is the service's own failure. */
export type RequestOutcome = (typeof REQUEST_OUTCOMES)[number];

/**
 * What became of a request that has ended. Its metric, log line and span, and status, all ask here and add no rule of
 * their own. A call's counterpart is the `result` in its record.
 */
export function requestOutcome({ status, isAborted, isMarkedFailed, refusedBy, error }: RequestRecord): RequestOutcome {
  if (isMarkedFailed) return 'error';
  // Its caller had stopped waiting when it arrived.
  if (refusedBy?.kind === 'deadline') return 'aborted';
  // A route that is switched off is load shed by hand.
  if (status >= 500) return refusedBy?.kind === 'shed' || refusedBy?.kind === 'route' ? 'shed' : 'error';
  // Once a good reply has begun, a handler's error can only be told by cutting the connection.
  if (isAborted) return error !== undefined && status < 400 ? 'error' : 'aborted';
  if (status === 429 || refusedBy?.kind === 'limit') return 'limited';
  return status >= 400 ? 'client_error' : 'success';
}

/** Whether a request's duration is the service's latency. That of a refusal or a stream is not. */
export function hasLatency({ refusedBy, isStream }: RequestRecord): boolean {
  return refusedBy === undefined && !isStream;
}

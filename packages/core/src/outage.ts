import { CallError, UpstreamStatusError } from './errors.ts';
import { ENVOY_OVERLOADED_HEADER, FAILING_HEADER, isReplay, OUTAGE_HEADER } from './wire.ts';

/** The caller is over a quota. GitHub says so with a 403 that names a wait. */
export function isThrottled({ upstreamStatus, retryAfterMs }: UpstreamStatusError): boolean {
  return upstreamStatus === 429 || (upstreamStatus === 403 && retryAfterMs !== undefined);
}

/** The upstream understood the call and said no, so asking again would change nothing. */
export function isFinalAnswer(error: unknown): boolean {
  return (
    error instanceof UpstreamStatusError && !(error.isFailure ?? error.upstreamStatus >= 500) && !isThrottled(error)
  );
}

/**
 * Whether a working dependency turned away this one call: as excess, or for what it asked. A breaker that counted
 * these would stop the calls that were succeeding too, and so make an outage of an overload or of one caller's input.
 */
export function isNoOutage(error: unknown): boolean {
  if (error instanceof UpstreamStatusError) {
    const headers = error.upstreamHeaders;
    const isExcess = headers[OUTAGE_HEADER] === 'false' || ENVOY_OVERLOADED_HEADER in headers;
    return !(error.isFailure ?? error.upstreamStatus >= 500) || isExcess || isReplay(headers);
  }
  return error instanceof CallError && (error.code === 'BULKHEAD_FULL' || error.code === 'QUOTA_EXHAUSTED');
}

export const MAX_NAMED_DEPENDENCIES = 3;

const NAMES = /^[\w.-]{1,100}(?:, [\w.-]{1,100}){0,2}$/;

/** The failing dependencies that an upstream's reply names, nearest first. A header of any other form names none. */
export function dependenciesNamedBy(error: unknown): string[] {
  const names = error instanceof UpstreamStatusError && error.upstreamHeaders[FAILING_HEADER];
  return typeof names === 'string' && NAMES.test(names) ? names.split(', ') : [];
}

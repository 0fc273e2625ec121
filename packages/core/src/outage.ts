import { CallError, UpstreamStatusError } from './errors.ts';
import { isReplay, OUTAGE_HEADER } from './wire.ts';

/** The upstream understood the call and said no, so asking again would change nothing. */
export function isFinalAnswer(error: unknown): boolean {
  return error instanceof UpstreamStatusError && error.upstreamStatus < 500 && error.upstreamStatus !== 429;
}

/**
 * Whether a working dependency turned away this one call: as excess, or for what it asked. A breaker that counted
 * these would stop the calls that were succeeding too, and so make an outage of an overload or of one caller's input.
 */
export function isNoOutage(error: unknown): boolean {
  if (error instanceof UpstreamStatusError) {
    const headers = error.upstreamHeaders;
    return error.upstreamStatus < 500 || headers[OUTAGE_HEADER] === 'false' || isReplay(headers);
  }
  return error instanceof CallError && (error.code === 'BULKHEAD_FULL' || error.code === 'QUOTA_EXHAUSTED');
}

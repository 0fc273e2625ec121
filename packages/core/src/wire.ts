// What the inbound and outbound sides agree on.

import type { IncomingHttpHeaders } from 'node:http';

/** Milliseconds for which the caller will still wait. */
export const DEADLINE_HEADER = 'x-request-timeout-ms';
export const ENVOY_DEADLINE_HEADER = 'x-envoy-expected-rq-timeout-ms';
/** On the 503 with which Envoy drops a request: its own limits are reached, or it is in maintenance mode. */
export const ENVOY_OVERLOADED_HEADER = 'x-envoy-overloaded';
export const SHOULD_RETRY_HEADER = 'x-should-retry';
/** `false` on a 5xx that says nothing of the service's health, which a breaker should ignore. */
export const OUTAGE_HEADER = 'x-outage';
/** The failing dependency, then those that it has named in turn. Sent only by `errorHandler({ nameDependencies })`. */
export const FAILING_HEADER = 'x-failing-dependencies';
/** A problem's `code`, where the application has given the body a shape of its own. */
export const PROBLEM_CODE_HEADER = 'x-problem-code';
export const IDEMPOTENCY_KEY_HEADER = 'idempotency-key';
export const REPLAYED_HEADER = 'idempotent-replayed';

export const SAFE_METHODS: ReadonlySet<string> = new Set(['GET', 'HEAD', 'OPTIONS', 'TRACE']);

export function isReplay(headers: IncomingHttpHeaders): boolean {
  return headers[REPLAYED_HEADER] === 'true';
}

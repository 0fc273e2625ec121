import { type Clock, isReplay, OUTAGE_HEADER, type Policy, SHOULD_RETRY_HEADER } from '@muruna/core';
import type { Reply } from './exchange.ts';
import { announcedQuota, retryAfterMs } from './reply-headers.ts';

/** After its credentials have differed between two calls, a client is taken to serve several users for this long. */
const SHARED_FOR_MS = 60_000;

/** The usual places for an API's credentials. */
const CREDENTIAL_HEADERS = ['authorization', 'x-api-key', 'api-key', 'x-auth-token', 'private-token'];
const CREDENTIALS_IN_QUERY = /(?<=[?&])(?:access[-_]?token|api[-_]?key)=[^&]*/gi;

/** Slows a paced client down to the quota that its responses report. */
export class QuotaWatch {
  readonly #policy: Policy<'client'>;
  readonly #clock: Clock;
  #credentials: string | undefined;
  #sharedUntil = -Infinity;

  constructor(policy: Policy<'client'>, clock: Clock) {
    this.#policy = policy;
    this.#clock = clock;
  }

  /** A quota belongs to the credentials that were sent, so one user's must not hold back another. */
  noteRequest(path: string, header: (name: string) => unknown): void {
    const { pacer } = this.#policy;
    if (!pacer.isOn) return;
    const credentials = [...CREDENTIAL_HEADERS.map((name) => header(name)), path.match(CREDENTIALS_IN_QUERY)].join(
      '\n',
    );
    if (credentials !== (this.#credentials ?? credentials)) {
      const now = this.#clock.now();
      if (now >= this.#sharedUntil) pacer.endSlowdown();
      this.#sharedUntil = now + SHARED_FOR_MS;
    }
    this.#credentials = credentials;
  }

  /** `Retry-After` outranks a quota. */
  noteReply({ status, headers }: Reply): void {
    const { pacer, bulkhead, isAnyOrigin } = this.#policy;
    // One origin has no say in the pace of calls to the others.
    if (!pacer.isOn || isAnyOrigin) return;
    // GitHub has a quota for each `resource`, and those of searches and the like stop nothing else.
    const isForAllCalls =
      this.#clock.now() >= this.#sharedUntil && (headers['x-ratelimit-resource'] ?? 'core') === 'core';
    if (!isForAllCalls && status !== 503) return;
    const epochMs = this.#clock.epochMs();
    // A replayed response's `Retry-After` is out of date.
    // A switched-off route's `Retry-After` applies to that route only.
    const isOneRoute = status === 503 && headers[SHOULD_RETRY_HEADER] === 'false' && headers[OUTAGE_HEADER] === 'false';
    const isAskingToWait = (status === 403 || status === 429 || status === 503) && !isReplay(headers) && !isOneRoute;
    const waitMs = isAskingToWait ? retryAfterMs(headers, epochMs) : undefined;
    if (waitMs !== undefined) pacer.slowDown(0, waitMs, bulkhead.running - 1);
    const quota = waitMs === undefined && isForAllCalls ? announcedQuota(headers, epochMs) : undefined;
    if (quota !== undefined) pacer.slowDown(quota.remaining, quota.forMs, bulkhead.running - 1);
  }
}

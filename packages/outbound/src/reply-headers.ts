import type { IncomingHttpHeaders } from 'node:http';
import { ENVOY_OVERLOADED_HEADER, SHOULD_RETRY_HEADER } from '@muruna/core';
import { parseDictionary, parseList } from 'structured-headers';
import { single } from './reply-body.ts';

/** All three of HTTP's date formats start with the weekday. `Date.parse` alone would also take "-1" or "1.5". */
const HTTP_DATE = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? .*\d\d:\d\d:\d\d/;

export const STRIPE_SHOULD_RETRY_HEADER = 'stripe-should-retry';

/** OpenAI's waits, such as `6m0s` or `20ms`. */
const DURATION = /^(?:([\d.]+)h)?(?:([\d.]+)m)?(?:([\d.]+)s)?(?:([\d.]+)ms)?$/;
const UNITS_IN_SECONDS = [3600, 60, 1, 0.001];

const SECONDS = /^\d+(?:\.\d+)?$/;

/** Some servers send a quota's reset as a Unix time, in seconds or milliseconds. As a wait, this would be over 30 years. */
const UNIX_TIME_FROM = 1e9;

/** Undefined when the header is missing or unreadable. */
export function retryAfterMs(headers: IncomingHttpHeaders, epochMs: number): number | undefined {
  const exactMs = numberIn(headers['retry-after-ms']);
  if (exactMs !== undefined) return Math.min(exactMs, Number.MAX_SAFE_INTEGER);
  const value = single(headers['retry-after'])?.trim();
  if (value === undefined) return undefined;
  if (SECONDS.test(value)) return Math.min(Number(value) * 1000, Number.MAX_SAFE_INTEGER);
  const date = parseDate(value);
  return date === undefined ? undefined : Math.max(0, date - upstreamEpochMs(headers, epochMs));
}

function parseDate(value: string): number | undefined {
  if (!HTTP_DATE.test(value)) return undefined;
  // The asctime format names no zone, and means UTC.
  const date = Date.parse(value.endsWith('GMT') ? value : `${value} GMT`);
  return Number.isNaN(date) ? undefined : date;
}

/** A time in a reply is on the upstream's clock, which may differ from ours. */
function upstreamEpochMs(headers: IncomingHttpHeaders, epochMs: number): number {
  return parseDate(single(headers.date)?.trim() ?? '') ?? epochMs;
}

/** Whether the response says to retry, if it says. */
export function shouldRetry(headers: IncomingHttpHeaders): boolean | undefined {
  const value = single(headers[SHOULD_RETRY_HEADER] ?? headers[STRIPE_SHOULD_RETRY_HEADER])?.toLowerCase();
  if (value === 'true' || value === 'false') return value === 'true';
  return ENVOY_OVERLOADED_HEADER in headers ? false : undefined;
}

export interface Quota {
  readonly remaining: number;
  /** Until there is more. */
  readonly forMs: number;
}

/** The tightest quota that a reply announces, in any draft of the RateLimit headers, or as GitHub or OpenAI does. */
export function announcedQuota(headers: IncomingHttpHeaders, epochMs: number): Quota | undefined {
  const pairs = [
    ...structuredPairs(headers.ratelimit?.toString()),
    [numberIn(headers['ratelimit-remaining']), numberIn(headers['ratelimit-reset'])],
    [numberIn(headers['x-ratelimit-remaining']), numberIn(headers['x-ratelimit-reset'])],
    [numberIn(headers['x-ratelimit-remaining-requests']), secondsIn(headers['x-ratelimit-reset-requests'])],
    // Tokens say nothing of how many calls are left, until there are none.
    numberIn(headers['x-ratelimit-remaining-tokens']) === 0
      ? [0, secondsIn(headers['x-ratelimit-reset-tokens'])]
      : [undefined],
  ];
  return pairs
    .filter((pair): pair is [number, number] => pair.every((value) => Number.isFinite(value) && (value as number) >= 0))
    .map(([remaining, reset]) => ({
      remaining,
      forMs: Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, msUntil(reset, headers, epochMs))),
    }))
    .sort((a, b) => a.remaining - b.remaining || b.forMs - a.forMs)[0];
}

/** The wait that a reply asks for. On a 403 or 429, a quota that is used up asks for one too. */
export function askedWaitMs(status: number, headers: IncomingHttpHeaders, epochMs: number): number | undefined {
  const waitMs = retryAfterMs(headers, epochMs);
  if (waitMs !== undefined || (status !== 403 && status !== 429)) return waitMs;
  const quota = announcedQuota(headers, epochMs);
  return quota?.remaining === 0 ? quota.forMs : undefined;
}

function msUntil(reset: number, headers: IncomingHttpHeaders, epochMs: number): number {
  if (reset < UNIX_TIME_FROM) return reset * 1000;
  return (reset < 1000 * UNIX_TIME_FROM ? reset * 1000 : reset) - upstreamEpochMs(headers, epochMs);
}

function secondsIn(header: string | string[] | undefined): number | undefined {
  const parts = DURATION.exec(single(header)?.trim() || '?');
  return parts
    ? UNITS_IN_SECONDS.reduce((sum, unit, index) => sum + unit * Number(parts[index + 1] ?? 0), 0)
    : undefined;
}

function numberIn(header: string | string[] | undefined): number | undefined {
  const value = single(header)?.trim() ?? '';
  return SECONDS.test(value) ? Number(value) : undefined;
}

function structuredPairs(header: string | undefined): unknown[][] {
  if (header === undefined) return [];
  try {
    if (/^\w+=/.test(header)) {
      const fields = parseDictionary(header);
      return [[fields.get('remaining')?.[0], fields.get('reset')?.[0]]];
    }
    return parseList(header).map(([, field]) => [field.get('r') ?? field.get('a'), field.get('t') ?? field.get('w')]);
  } catch {
    // The standard says to ignore a malformed field.
    return [];
  }
}

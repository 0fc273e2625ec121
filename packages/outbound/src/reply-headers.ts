import type { IncomingHttpHeaders } from 'node:http';
import { SHOULD_RETRY_HEADER } from '@muruna/core';
import { parseDictionary, parseList } from 'structured-headers';
import { single } from './reply-body.ts';

/** All three of HTTP's date formats start with the weekday. `Date.parse` alone would also take "-1" or "1.5". */
const HTTP_DATE = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? .*\d\d:\d\d:\d\d/;

const SECONDS = /^\d+(?:\.\d+)?$/;

/** Some servers send `RateLimit-Reset` as a Unix time. As a wait, this would be over 30 years. */
const UNIX_TIME_FROM = 1e9;

/** Undefined when the header is missing or unreadable. */
export function retryAfterMs(headers: IncomingHttpHeaders, epochMs: number): number | undefined {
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

/** The upstream's own word on whether to retry, if it gave one. */
export function shouldRetry(headers: IncomingHttpHeaders): boolean | undefined {
  const value = single(headers[SHOULD_RETRY_HEADER] ?? headers['stripe-should-retry'])?.toLowerCase();
  return value === 'true' || value === 'false' ? value === 'true' : undefined;
}

export interface Quota {
  readonly remaining: number;
  /** Until there is more. */
  readonly forMs: number;
}

/** The tightest quota that a reply announces, in any draft of the RateLimit headers. */
export function announcedQuota(headers: IncomingHttpHeaders, epochMs: number): Quota | undefined {
  const pairs = [
    ...structuredPairs(headers.ratelimit?.toString()),
    [numberIn(headers['ratelimit-remaining']), numberIn(headers['ratelimit-reset'])],
  ];
  return pairs
    .filter((pair): pair is [number, number] => pair.every((value) => Number.isFinite(value) && (value as number) >= 0))
    .map(([remaining, seconds]) => ({
      remaining,
      forMs: Math.min(
        Number.MAX_SAFE_INTEGER,
        Math.max(0, seconds * 1000 - (seconds >= UNIX_TIME_FROM ? upstreamEpochMs(headers, epochMs) : 0)),
      ),
    }))
    .sort((a, b) => a.remaining - b.remaining || b.forMs - a.forMs)[0];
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

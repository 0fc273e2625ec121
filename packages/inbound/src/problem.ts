import { STATUS_CODES } from 'node:http';
import type { Response } from 'express';
import { contextOf } from './incoming-request.ts';

export const QUOTA_EXCEEDED = 'https://iana.org/assignments/http-problem-types#quota-exceeded';
export const REDUCED_CAPACITY = 'https://iana.org/assignments/http-problem-types#temporary-reduced-capacity';

/** Problem details (RFC 9457). */
export interface Problem {
  readonly status: number;
  readonly type?: string | undefined;
  readonly detail: string;
  /** Stable, for programs. */
  readonly code: string;
  readonly 'violated-policies'?: readonly string[];
}

/** Rounded up, and at least 1, so that waiting this long is always enough. */
function wholeSeconds(ms: number): number {
  return Math.max(1, Math.ceil(ms / 1000));
}

export function setRetryAfter(res: Response, ms: number): void {
  res.setHeader('Retry-After', String(wholeSeconds(ms)));
}

/** Written without `res.json`, whose ETag and settings cost time when refusals come in floods. */
export function sendProblem(res: Response, { type = 'about:blank', ...problem }: Problem): void {
  const { correlationId } = contextOf(res) ?? {};
  const body = JSON.stringify({ type, title: STATUS_CODES[problem.status], ...problem, correlationId });
  res.statusCode = problem.status;
  res.setHeader('Content-Type', 'application/problem+json');
  res.setHeader('Content-Length', Buffer.byteLength(body));
  res.setHeader('Cache-Control', 'no-store');
  res.end(body);
}

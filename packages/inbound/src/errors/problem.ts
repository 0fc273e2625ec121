import { STATUS_CODES } from 'node:http';
import { PROBLEM_CODE_HEADER } from '@muruna/core';
import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';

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

export interface ProblemBody extends Problem {
  readonly type: string;
  readonly title: string | undefined;
  readonly correlationId: string | undefined;
}

export const PROBLEM_HEADERS = { 'Content-Type': 'application/problem+json', 'Cache-Control': 'no-store' } as const;

export function problemBody(
  { type = 'about:blank', ...problem }: Problem,
  correlationId: string | undefined,
): ProblemBody {
  return { type, title: STATUS_CODES[problem.status], ...problem, correlationId };
}

/** Rounded up, and at least 1, so that waiting this long is always enough. */
export function wholeSeconds(ms: number): number {
  return Math.max(1, Math.ceil(ms / 1000));
}

export function setRetryAfter(res: Response, ms: number): void {
  res.setHeader('Retry-After', String(wholeSeconds(ms)));
}

export interface Body {
  readonly contentType: string;
  readonly text: string;
}

/** Gives undefined where the default body should be sent. */
type BodyMaker = (problem: ProblemBody) => Body | undefined;

const BODY_MAKER = Symbol('muruna.bodyMaker');

export function setBodyMaker(res: Response, makeBody: BodyMaker): void {
  exchangeOf(res).state[BODY_MAKER] = makeBody;
}

/** Written without `res.json`, whose ETag and settings cost time when refusals come in floods. */
export function sendProblem(res: Response, problem: Problem): void {
  const { context, state } = exchangeOf(res);
  const details = problemBody(problem, context?.correlationId);
  const own = (state[BODY_MAKER] as BodyMaker | undefined)?.(details);
  // A formatter can reach the response through `req.res`.
  if (res.headersSent) return;
  const body = own?.text ?? JSON.stringify(details);
  if (own !== undefined) res.setHeader(PROBLEM_CODE_HEADER, problem.code);
  res.statusCode = problem.status;
  res.setHeader('Content-Type', own?.contentType ?? PROBLEM_HEADERS['Content-Type']);
  res.setHeader('Content-Length', Buffer.byteLength(body));
  res.setHeader('Cache-Control', PROBLEM_HEADERS['Cache-Control']);
  res.end(body);
}

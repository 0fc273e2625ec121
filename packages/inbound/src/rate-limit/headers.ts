import type { LimitDecision, LimitRule } from '@muruna/core';
import type { Response } from 'express';
import { serializeString } from 'structured-headers';
import type { RateLimitOptions } from './options.ts';

function append(res: Response, name: string, value: string): void {
  const earlier = res.getHeader(name);
  res.setHeader(name, earlier === undefined ? value : `${earlier}, ${value}`);
}

/** The IETF draft's two fields. Several limits on one route each add an item. */
export function setQuotaHeaders(res: Response, name: string, rule: LimitRule, decision: LimitDecision): void {
  const item = serializeString(name);
  append(res, 'RateLimit-Policy', `${item};q=${Math.floor(rule.limit)};w=${Math.ceil(rule.windowMs / 1000)}`);
  append(res, 'RateLimit', `${item};r=${decision.remaining};t=${Math.ceil(decision.moreInMs / 1000)}`);
}

/** The headers that a script on another origin must be allowed to read. */
export function readableHeaders({ standardHeaders, legacyHeaders }: RateLimitOptions): string[] {
  const fields = ['Limit', 'Remaining', 'Reset'];
  const isDraft6 = standardHeaders === true || standardHeaders === 'draft-6';
  return [
    'Retry-After',
    'RateLimit',
    'RateLimit-Policy',
    ...(isDraft6 ? fields.map((field) => `RateLimit-${field}`) : []),
    ...(legacyHeaders ? fields.map((field) => `X-RateLimit-${field}`) : []),
  ];
}

export function exposeHeaders(res: Response, names: readonly string[]): void {
  const exposed = String(res.getHeader('Access-Control-Expose-Headers') ?? '').split(/\s*,\s*/);
  res.setHeader('Access-Control-Expose-Headers', [...new Set([...exposed, ...names])].filter(Boolean).join(', '));
}

import type { LimitDecision, LimitRule } from '@muruna/core';
import type { Request, Response } from 'express';
import { serializeString } from 'structured-headers';
import { MAX_QUOTA } from './checks.ts';
import { exposeHeaders } from './cross-origin.ts';
import { resetMsOf } from './express-rate-limit/info.ts';
import type { RateLimitOptions } from './options.ts';

const OLDER_FIELDS = ['Limit', 'Remaining', 'Reset'];

/** Writes one limit's headers, in the styles that its options ask for. */
export class QuotaHeaders {
  readonly #draft: RateLimitOptions['standardHeaders'];
  readonly #hasLegacy: boolean;
  readonly #exposed: string;
  #latestName: string | undefined;
  #latestItem = '';

  constructor({ standardHeaders = 'draft-8', legacyHeaders = false }: RateLimitOptions) {
    this.#draft = standardHeaders === true ? 'draft-6' : standardHeaders;
    this.#hasLegacy = legacyHeaders;
    this.#exposed = [
      'Retry-After',
      'RateLimit',
      'RateLimit-Policy',
      ...(this.#draft === 'draft-6' ? OLDER_FIELDS.map((field) => `RateLimit-${field}`) : []),
      ...(legacyHeaders ? OLDER_FIELDS.map((field) => `X-RateLimit-${field}`) : []),
    ].join(', ');
  }

  set(req: Request, res: Response, policyName: string, rule: LimitRule, decision: LimitDecision): void {
    if (req.headers.origin !== undefined) exposeHeaders(res, this.#exposed);
    if (decision.source === 'none') return;
    const limit = Math.floor(rule.limit);
    const remaining = Math.min(decision.remaining, MAX_QUOTA);
    const window = seconds(rule.windowMs);
    if (this.#draft === 'draft-8') {
      // Each limit on a route adds an item.
      const item = this.#item(policyName);
      append(res, 'RateLimit-Policy', `${item};q=${limit};w=${window}`);
      append(res, 'RateLimit', `${item};r=${remaining};t=${seconds(decision.moreInMs)}`);
    } else if (this.#draft) {
      const reset = seconds(resetMsOf(decision));
      res.setHeader('RateLimit-Policy', `${limit};w=${window}`);
      if (this.#draft === 'draft-6') setOlderFields(res, 'RateLimit', [limit, remaining, reset]);
      else res.setHeader('RateLimit', `limit=${limit}, remaining=${remaining}, reset=${reset}`);
    }
    if (this.#hasLegacy)
      setOlderFields(res, 'X-RateLimit', [limit, remaining, seconds(Date.now() + resetMsOf(decision))]);
  }

  /** The field holds only printable ASCII, and an `identifier` function can return anything. */
  #item(policyName: string): string {
    if (policyName !== this.#latestName) {
      this.#latestName = policyName;
      this.#latestItem = serializeString(policyName.replace(/[^ -~]/gu, '?'));
    }
    return this.#latestItem;
  }
}

function seconds(ms: number): number {
  return Math.ceil(ms / 1000);
}

function setOlderFields(res: Response, prefix: string, values: number[]): void {
  for (const [index, field] of OLDER_FIELDS.entries()) res.setHeader(`${prefix}-${field}`, String(values[index]));
}

function append(res: Response, name: string, value: string): void {
  const earlier = res.getHeader(name);
  res.setHeader(name, earlier === undefined ? value : `${earlier}, ${value}`);
}

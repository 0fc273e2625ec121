import type { LimitDecision, LimitRule } from '@muruna/core';
import type { Request, Response } from 'express';
import { serializeString } from 'structured-headers';
import { MAX_QUOTA } from './checks.ts';
import { exposeHeaders } from './cross-origin.ts';
import type { RateLimitOptions } from './options.ts';

const OLDER_FIELDS = ['Limit', 'Remaining', 'Reset'];

/** One limit's headers, but for the older styles, which express-rate-limit writes. */
export class QuotaHeaders {
  readonly #isDraft8: boolean;
  readonly #readable: string;
  #latestName: string | undefined;
  #latestItem = '';

  constructor({ standardHeaders = 'draft-8', legacyHeaders }: RateLimitOptions) {
    const isDraft6 = standardHeaders === true || standardHeaders === 'draft-6';
    this.#isDraft8 = standardHeaders === 'draft-8';
    this.#readable = [
      'Retry-After',
      'RateLimit',
      'RateLimit-Policy',
      ...(isDraft6 ? OLDER_FIELDS.map((field) => `RateLimit-${field}`) : []),
      ...(legacyHeaders ? OLDER_FIELDS.map((field) => `X-RateLimit-${field}`) : []),
    ].join(', ');
  }

  /** Several limits on one route each add an item to the IETF draft's two fields. */
  set(req: Request, res: Response, policyName: string, rule: LimitRule, decision: LimitDecision): void {
    if (req.headers.origin !== undefined) exposeHeaders(res, this.#readable);
    if (!this.#isDraft8 || decision.source === 'none') return;
    const item = this.#item(policyName);
    const remaining = Math.min(decision.remaining, MAX_QUOTA);
    append(res, 'RateLimit-Policy', `${item};q=${Math.floor(rule.limit)};w=${Math.ceil(rule.windowMs / 1000)}`);
    append(res, 'RateLimit', `${item};r=${remaining};t=${Math.ceil(decision.moreInMs / 1000)}`);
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

function append(res: Response, name: string, value: string): void {
  const earlier = res.getHeader(name);
  res.setHeader(name, earlier === undefined ? value : `${earlier}, ${value}`);
}

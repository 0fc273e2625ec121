import { capacityFor, type LimitDecision, type LimitRule } from '@muruna/core';
import type { Request, Response } from 'express';
import { serializeString } from 'structured-headers';
import { MAX_QUOTA } from './checks.ts';
import { exposeHeaders } from './cross-origin.ts';
import type { RateLimitOptions } from './options.ts';
import { resetMsOf } from './quota-info.ts';
import { type Count, isTightest } from './stack.ts';

type Style = 'draft-8' | 'draft-7' | 'draft-6' | 'legacy';

const OLDER_FIELDS = ['Limit', 'Remaining', 'Reset'];

/** Writes one limit's headers, in the styles that its options ask for. */
export class QuotaHeaders {
  readonly #styles: Style[] = [];
  readonly #exposed: string;

  constructor({ standardHeaders = 'draft-8', legacyHeaders = false }: RateLimitOptions) {
    const draft = standardHeaders === true ? 'draft-6' : standardHeaders;
    if (draft) this.#styles.push(draft);
    if (legacyHeaders) this.#styles.push('legacy');
    this.#exposed = [
      'Retry-After',
      'RateLimit',
      'RateLimit-Policy',
      ...(draft === 'draft-6' ? OLDER_FIELDS.map((field) => `RateLimit-${field}`) : []),
      ...(legacyHeaders ? OLDER_FIELDS.map((field) => `X-RateLimit-${field}`) : []),
    ].join(', ');
  }

  /** Each limit on a route adds a `draft-8` item. The older styles hold one limit, so they show the tightest. */
  set(req: Request, res: Response, policyName: string, count: Count, stack: readonly Count[]): void {
    const { rule, decision } = count.outcome;
    if (req.headers?.origin !== undefined) exposeHeaders(res, this.#exposed);
    if (decision.source === 'none') return;
    const item = itemOf(policyName);
    count.shown = { item, styles: this.#styles };
    for (const style of this.#styles) {
      if (style === 'draft-8') {
        append(res, 'RateLimit-Policy', `${item};q=${Math.floor(rule.limit)};w=${seconds(rule.windowMs)}`);
        append(res, 'RateLimit', quotaItem(item, decision));
      } else if (isTightest(count, stack, ({ shown }) => shown?.styles.includes(style) === true)) {
        setOlderStyle(res, style, rule, decision);
      }
    }
  }

  /** Rewrites this limit's item for a request whose cost it has given back. */
  showRefund(res: Response, { outcome: { cost, rule, decision }, shown }: Count): void {
    const items = res.getHeader('RateLimit');
    if (shown === undefined || typeof items !== 'string' || res.headersSent) return;
    const remaining = Math.max(decision.remaining, Math.floor(capacityFor(rule, 1) - (decision.used - cost)));
    const corrected = items.replace(quotaItem(shown.item, decision), () =>
      quotaItem(shown.item, { ...decision, remaining }),
    );
    res.setHeader('RateLimit', corrected);
  }
}

/** The field holds only printable ASCII, and an `identifier` function can return anything. */
function itemOf(policyName: string): string {
  return serializeString(policyName.replace(/[^ -~]/gu, '?'));
}

function quotaItem(item: string, { remaining, moreInMs }: LimitDecision): string {
  return `${item};r=${Math.min(remaining, MAX_QUOTA)};t=${seconds(moreInMs)}`;
}

function seconds(ms: number): number {
  return Math.ceil(ms / 1000);
}

function setOlderStyle(res: Response, style: Style, rule: LimitRule, decision: LimitDecision): void {
  const limit = Math.floor(rule.limit);
  const remaining = Math.min(decision.remaining, MAX_QUOTA);
  if (style === 'legacy') {
    setOlderFields(res, 'X-RateLimit', [limit, remaining, seconds(Date.now() + resetMsOf(decision))]);
    return;
  }
  const reset = seconds(resetMsOf(decision));
  res.setHeader('RateLimit-Policy', `${limit};w=${seconds(rule.windowMs)}`);
  if (style === 'draft-6') setOlderFields(res, 'RateLimit', [limit, remaining, reset]);
  else res.setHeader('RateLimit', `limit=${limit}, remaining=${remaining}, reset=${reset}`);
}

function setOlderFields(res: Response, prefix: string, values: number[]): void {
  for (const [index, field] of OLDER_FIELDS.entries()) res.setHeader(`${prefix}-${field}`, String(values[index]));
}

function append(res: Response, name: string, value: string): void {
  const earlier = res.getHeader?.(name);
  res.setHeader(name, earlier === undefined ? value : `${earlier}, ${value}`);
}

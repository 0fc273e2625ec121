import { type LIMIT_SETTINGS, type Named, type Options, setting } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import type { ClientRateLimitInfo, Options as LibraryOptions, RateLimitInfo } from 'express-rate-limit';

export type PerRequest<T> = (req: Request, res: Response) => T | Promise<T>;

export type Warn = (error: unknown, message: string) => void;

type LimitOptions = Options<typeof LIMIT_SETTINGS>;
type OrPerRequest<Given> = { [Name in keyof Given]: Given[Name] | PerRequest<number> };

/** How a rate limit or a concurrency limit tells its clients apart. */
export const CLIENT_OPTIONS = {
  /** Names the client. When it gives nothing, or `req.ip`, the client's address is used. */
  keyGenerator: setting.callback<PerRequest<string | number | null | undefined>>(),
  /** A name for the client that is safe to show to operators, beside its handle. */
  label: setting.callback<(req: Request, res: Response) => string | number | null | undefined>(),
};

/** express-rate-limit's options keep their meaning. */
export interface RateLimitOptions
  extends Partial<Omit<LibraryOptions, 'keyGenerator' | keyof LimitOptions>>,
    Omit<LimitOptions, 'limit' | 'cost'>,
    OrPerRequest<Pick<LimitOptions, 'limit' | 'cost'>>,
    Named,
    Options<typeof CLIENT_OPTIONS> {}

export function titleOf({ name }: { name: string }): string {
  return `rateLimit "${name}"`;
}

interface WithRateLimit {
  /** The figures of the tightest limit that has counted this request. Absent before the first. */
  rateLimit: RateLimitInfo;
}

declare global {
  namespace Express {
    // Inherited, so that it does not clash with an application's own declaration.
    interface Request extends WithRateLimit {}
  }
}

export interface ConsumeResult {
  readonly isAllowed: boolean;
  /** Whole units of quota left. */
  readonly remaining: number;
  /** Until this cost would be allowed: 0 if it was, Infinity for never. */
  readonly retryAfterMs: number;
}

export interface RateLimitHandler extends RequestHandler {
  /**
   * Decides outside a request, and charges `cost` if it fits. `key` is what `keyGenerator` returns, or without one an
   * address or any name. `limit` is needed where a function of the request gives it.
   */
  consume(key: string | number, cost?: number, limit?: number): Promise<ConsumeResult>;
  /** Charges the client of a request that this limit has counted, even into debt. A negative cost refunds. Never rejects. */
  charge(req: Request, cost: number): Promise<void>;
  /** Forgets one client's count. `key` is an address, or what `keyGenerator` returns. */
  resetKey(key: string): Promise<void>;
  getKey(key: string): Promise<ClientRateLimitInfo | undefined>;
}

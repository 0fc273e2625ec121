import type { Algorithm, LimitDecision, LimitRule, StoreFailureMode } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import type { ClientRateLimitInfo, Options } from 'express-rate-limit';

export type PerRequest<T> = (req: Request, res: Response) => T | Promise<T>;

export type Warn = (error: unknown, message: string) => void;

/** express-rate-limit's options keep their meaning. */
export interface RateLimitOptions extends Partial<Omit<Options, 'keyGenerator'>> {
  name: string;
  algorithm?: Algorithm;
  /** The most that a token bucket holds. Default: `limit`. */
  burst?: number;
  /** The longest that a leaky bucket delays a request. */
  maxWaitMs?: number;
  cost?: number | PerRequest<number>;
  /** `observe` counts what it would refuse, and refuses nothing. */
  mode?: 'enforce' | 'observe';
  onStoreFailure?: StoreFailureMode;
  /** The most clients kept in this process's memory. */
  maxKeys?: number;
  /** Names the client. When it gives nothing, or `req.ip`, the client's address is used. */
  keyGenerator?: PerRequest<string | number | null | undefined>;
}

export interface RateLimitHandler extends RequestHandler {
  /** Forgets one client's count. `key` is an address, or what `keyGenerator` returns. */
  resetKey(key: string): Promise<void>;
  getKey(key: string): Promise<ClientRateLimitInfo | undefined>;
}

/** One request on its way through one limit. */
export interface Ticket {
  readonly res: Response;
  /** As `keyGenerator` gave it, or the address. It goes nowhere but `req.rateLimit` and a third-party store. */
  readonly key: string;
  readonly digest: string;
  readonly cost: number;
  readonly rule: LimitRule;
  /** False in observe mode. */
  readonly isEnforced: boolean;
  decision: LimitDecision | undefined;
}

import type { LIMIT_SETTINGS, Options } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import type { ClientRateLimitInfo, Options as LibraryOptions } from 'express-rate-limit';

export type PerRequest<T> = (req: Request, res: Response) => T | Promise<T>;

export type Warn = (error: unknown, message: string) => void;

type LimitOptions = Options<typeof LIMIT_SETTINGS>;
type OrPerRequest<Given> = { [Name in keyof Given]: Given[Name] | PerRequest<number> };

/** express-rate-limit's options keep their meaning. */
export interface RateLimitOptions
  extends Partial<Omit<LibraryOptions, 'keyGenerator' | keyof LimitOptions>>,
    Omit<LimitOptions, 'limit' | 'cost'>,
    OrPerRequest<Pick<LimitOptions, 'limit' | 'cost'>> {
  name: string;
  /** Names the client. When it gives nothing, or `req.ip`, the client's address is used. */
  keyGenerator?: PerRequest<string | number | null | undefined>;
}

export interface RateLimitHandler extends RequestHandler {
  /** Forgets one client's count. `key` is an address, or what `keyGenerator` returns. */
  resetKey(key: string): Promise<void>;
  getKey(key: string): Promise<ClientRateLimitInfo | undefined>;
}

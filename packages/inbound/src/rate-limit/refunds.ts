import type { Request, Response } from 'express';
import { CLIENT_CLOSED_REQUEST, type Exchange } from '../request/exchange.ts';
import type { RateLimitOptions } from './options.ts';

/**
 * Whether `skipFailedRequests` or `skipSuccessfulRequests` refunds a request that has its response. The response decides
 * even if the caller has disconnected. Otherwise a caller could get work for free by disconnecting.
 */
export async function isRefunded({ req, res, refusedBy }: Exchange, options: RateLimitOptions): Promise<boolean> {
  const { skipFailedRequests = false, skipSuccessfulRequests = false } = options;
  // A handler that a disconnect stopped keeps its charge. A request that never started may be refunded.
  if (res.statusCode === CLIENT_CLOSED_REQUEST && refusedBy === undefined) return false;
  const { requestWasSuccessful = skipFailedRequests ? succeeded : succeededAndMovedOn } = options;
  return (await requestWasSuccessful(req, res)) ? skipSuccessfulRequests : skipFailedRequests;
}

function succeeded(_req: Request, res: Response): boolean {
  return res.statusCode < 400;
}

/** A form that is sent back to its own path, as after a wrong password, has failed although its status is below 400. */
function succeededAndMovedOn({ method, originalUrl }: Request, res: Response): boolean {
  if (res.statusCode >= 400) return false;
  const location = res.statusCode >= 300 && method === 'POST' ? res.getHeader('Location') : undefined;
  if (location === undefined) return true;
  const own = URL.parse(originalUrl, 'http://localhost');
  return own !== null && pathOf(URL.parse(String(location), own.href)) !== pathOf(own);
}

/** Express's routes ignore case and a last slash, so a caller could vary both. */
function pathOf(url: URL | null): string | undefined {
  return url?.pathname.toLowerCase().replace(/\/$/, '');
}

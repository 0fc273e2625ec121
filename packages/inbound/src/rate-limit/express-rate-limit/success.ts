import type { Request, Response } from 'express';

/**
 * The default `requestWasSuccessful` under `skipSuccessfulRequests`. A form that is sent back to its own path, as after
 * a wrong password, has failed although its status is below 400.
 */
export function succeededAndMovedOn({ method, originalUrl }: Request, res: Response): boolean {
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

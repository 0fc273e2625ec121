import type { Request, Response } from 'express';

const EXPOSE_HEADERS = 'Access-Control-Expose-Headers';

/**
 * A browser's preflight is not the caller's doing, and refusing it would hide the real request's 429. Anyone can send
 * its headers, but a browser adds no body or credentials, so a request with either is counted like any other.
 */
export function isPreflight({ method, headers }: Request): boolean {
  if (method !== 'OPTIONS' || !headers.origin || !headers['access-control-request-method']) return false;
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  return !hasBody && headers.authorization === undefined && headers.cookie === undefined;
}

/** Lets a script on another origin read these headers too. `names` is a list with commas. */
export function exposeHeaders(res: Response, names: string): void {
  const earlier = res.getHeader(EXPOSE_HEADERS);
  if (earlier === undefined) res.setHeader(EXPOSE_HEADERS, names);
  else if (earlier !== names)
    res.setHeader(EXPOSE_HEADERS, [...new Set(`${earlier},${names}`.match(/[^\s,]+/g))].join(', '));
}

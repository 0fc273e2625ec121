import { SHOULD_RETRY_HEADER } from '@muruna/core';
import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';

/** The handler can write without Muruna seeing it, so a stored failure never claims that nothing was done. */
export const FINAL_ADVICE =
  'This answer is final for this idempotency key. Part of the request may have been done: look its result up, and use a new key to try again.';

const RETRY_HEADERS = new Set(['retry-after', SHOULD_RETRY_HEADER.toLowerCase()]);

export function isFailure(status: number): boolean {
  return status >= 400;
}

/** Tells the caller that sending the same request again will change nothing. */
export function markFinal(res: Response): void {
  res.removeHeader('Retry-After');
  res.setHeader(SHOULD_RETRY_HEADER, 'false');
}

/** Marks the reply final as its head is written, if `isFinal` says so of its status. */
export function markFinalWhen(res: Response, isFinal: (status: number) => boolean): void {
  exchangeOf(res).wrap('writeHead', (writeHead, args) => {
    if (res.headersSent || !isFinal(args[0] as number)) return writeHead(...args);
    markFinal(res);
    return writeHead(...args.map(withoutRetryHeaders));
  });
}

/** `writeHead` takes its headers as an object, a list of pairs, or a flat list of names and values. */
function withoutRetryHeaders(given: unknown): unknown {
  if (typeof given !== 'object' || given === null) return given;
  const isKept = (name: unknown): boolean => !RETRY_HEADERS.has(String(name).toLowerCase());
  if (!Array.isArray(given)) return Object.fromEntries(Object.entries(given).filter(([name]) => isKept(name)));
  const flat: unknown[] = Array.isArray(given[0]) ? given.flat() : given;
  return flat.filter((_, index) => isKept(flat[index - (index % 2)]));
}

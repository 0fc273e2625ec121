import type { Response } from 'express';

/**
 * Calls back just before each `res.end()`. Unlike `finish` and `close`, that tells when the handler is done even if its
 * caller has left, or the response is an adapter's that emits neither.
 */
export function beforeEnd(res: Response, listener: () => void): void {
  const { end } = res;
  function endAfterListener(this: Response, ...args: Parameters<typeof end>): Response {
    listener();
    return end.apply(this, args);
  }
  res.end = endAfterListener as typeof end;
}

import { SAFE_METHODS } from '@muruna/core';
import { isMadeUpKey } from './sdks.ts';
import type { Upstream } from './upstream.ts';
import type { WatchedCall } from './watched-calls.ts';

export function isIdempotent(method: string): boolean {
  return SAFE_METHODS.has(method) || method === 'PUT' || method === 'DELETE';
}

/** Whether a write applies only once if the code that made it runs again. A key that an SDK made up would then differ. */
export function isRepeatableWrite(method: string, idempotencyKey: string | undefined): boolean {
  const key = idempotencyKey?.trim();
  return isIdempotent(method) || (!!key && !isMadeUpKey(key));
}

function unseen(): never {
  throw new Error('Muruna cannot see the body of this call.');
}

/** Asks a client's `safeToRepeat` about another library's call. If it reads a body that we cannot see, the answer is no. */
export function isSafeToRepeat(
  { target, safeToRepeat }: Upstream,
  call: Pick<WatchedCall, 'method' | 'url'>,
  body?: string,
): boolean {
  const url = safeToRepeat ? call.url : null;
  if (!safeToRepeat || url === null || !target.covers(url)) return false;
  const request = Object.defineProperties(
    { method: call.method, path: url.pathname },
    { json: { get: () => JSON.parse(body ?? unseen()) }, body: { get: () => body ?? unseen() } },
  );
  try {
    return safeToRepeat === true || safeToRepeat(request as Parameters<typeof safeToRepeat>[0]) === true;
  } catch {
    return false;
  }
}

import { currentWrites, SAFE_METHODS } from '@muruna/core';
import { IDEMPOTENT_WRITES } from './http-operation.ts';
import { isMadeUpKey } from './sdks.ts';
import type { Upstream } from './upstream.ts';
import { type CallEnd, type CallWatcher, type WatchedCall, watchCalls } from './watched-calls.ts';

function unseen(): never {
  throw new Error('The body of this call is not seen.');
}

/** A rule that reads the body cannot vouch for a call whose body is not seen. */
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

/** A 409 can mean that an earlier try is still running. */
function didNotApply(end: CallEnd): boolean {
  return 'status' in end ? end.status >= 400 && end.status < 500 && end.status !== 409 : end.isUnsent;
}

/** The clients of each instance that is watching. One call is counted once, and any instance's client can exempt it. */
const watching = new Set<readonly Upstream[]>();
let stopWatching: (() => void) | undefined;

function countWrite(call: WatchedCall): ReturnType<CallWatcher> {
  const { method, host } = call;
  const writes = SAFE_METHODS.has(method) ? undefined : currentWrites();
  if (writes === undefined || [...watching].flat().some((upstream) => isSafeToRepeat(upstream, call))) return undefined;
  const key = call.idempotencyKey;
  const isRepeatable = IDEMPOTENT_WRITES.has(method) || (key !== undefined && !isMadeUpKey(key));
  const counted = writes.count({ to: host, isRepeatable, isWatched: true });
  return (end) => void (didNotApply(end) && counted.takeBack());
}

/** Counts the writes that no client guards, in the request, job or transaction that makes them. Returns what stops it. */
export function watchWrites(upstreams: readonly Upstream[]): () => void {
  if (watching.size === 0) stopWatching = watchCalls(countWrite);
  watching.add(upstreams);
  return () => {
    watching.delete(upstreams);
    if (watching.size === 0) stopWatching?.();
  };
}

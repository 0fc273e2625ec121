import { currentWrites, SAFE_METHODS } from '@muruna/core';
import { isRepeatableWrite, isSafeToRepeat } from './repeatable.ts';
import type { Upstream } from './upstream.ts';
import { addCallWatcher, type CallEnd, type CallWatcher, type WatchedCall } from './watched-calls.ts';

/** A 409 can mean that an earlier attempt is still running. */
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
  const isRepeatable = isRepeatableWrite(method, call.idempotencyKey);
  const counted = writes.count({ to: host, isRepeatable, isWatched: true });
  return (end) => void (didNotApply(end) && counted.takeBack());
}

/** Counts the writes that no client guards, in the request, job or transaction that makes them. Returns what stops it. */
export function watchWrites(upstreams: readonly Upstream[]): () => void {
  if (watching.size === 0) stopWatching = addCallWatcher(countWrite);
  watching.add(upstreams);
  return () => {
    watching.delete(upstreams);
    if (watching.size === 0) stopWatching?.();
  };
}

import { CappedNames, currentRequest, type OpenWatchedCall, type Runtime } from '@muruna/core';
import { addCallWatcher, type CallEnd, isTimeout } from './watched-calls.ts';

const MAX_HOSTS = 200;

function resultOf(end: CallEnd): OpenWatchedCall['result'] {
  if ('status' in end) return end.status >= 500 || end.status === 429 ? 'failure' : 'success';
  return end.isCancelled ? 'cancelled' : 'failure';
}

/** Records the calls that this instance's requests and jobs make without a client. Returns what stops it. */
export function watchHosts(runtime: Runtime): () => void {
  const { clock, events, watchedCalls } = runtime;
  const hosts = new CappedNames(MAX_HOSTS, clock);
  return addCallWatcher(({ host }) => {
    const request = currentRequest();
    if (request?.runtime !== runtime) return undefined;
    const call: OpenWatchedCall = {
      host: hosts.labelFor(host),
      request,
      startedAt: clock.now(),
      slot: 0,
      result: 'cancelled',
      durationMs: 0,
    };
    watchedCalls.add(call);
    return (end) => {
      call.result = resultOf(end);
      call.durationMs = clock.now() - call.startedAt;
      watchedCalls.remove(call);
      if (call.result !== 'success' || !('body' in end)) return events.emit('watchedCall', call);
      end.body.follow(runtime, (broken) => {
        if (broken && (broken.isLost || isTimeout(broken.error))) call.result = 'failure';
        events.emit('watchedCall', call);
      });
    };
  });
}

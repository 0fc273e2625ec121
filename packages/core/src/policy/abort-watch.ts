import type { Cancellable } from '../request-context.ts';

/** One listener for all the calls that share a signal, and none once they have ended. */
class Watchers extends Set<Cancellable> {
  handleEvent(event: Event): void {
    for (const work of this) work.cancel((event.target as AbortSignal).reason);
  }
}

const watchersBySignal = new WeakMap<AbortSignal, Watchers>();

export function watchAbort(signal: AbortSignal, work: Cancellable): void {
  let watchers = watchersBySignal.get(signal);
  if (watchers === undefined) {
    watchers = new Watchers();
    watchersBySignal.set(signal, watchers);
    signal.addEventListener('abort', watchers);
  }
  watchers.add(work);
}

export function unwatchAbort(signal: AbortSignal, work: Cancellable): void {
  const watchers = watchersBySignal.get(signal);
  if (!watchers?.delete(work) || watchers.size > 0) return;
  watchersBySignal.delete(signal);
  signal.removeEventListener('abort', watchers);
}

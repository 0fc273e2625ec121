import type { Alarms } from './alarms.ts';

/** Settles as `work` does, or rejects with `lateError()` after `limitMs`. The work is not stopped. */
export function inTime<T>(
  alarms: Alarms,
  limitMs: number,
  work: () => T | PromiseLike<T>,
  lateError: () => Error,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const result = Promise.resolve(work());
    const limit = alarms.after(limitMs, () => reject(lateError()));
    void result.then(resolve, reject).then(() => alarms.clear(limit));
  });
}

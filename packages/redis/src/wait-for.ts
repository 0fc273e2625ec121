import type { Alarms } from '@muruna/core';

export interface Wait {
  readonly totalMs: number;
  readonly stepMs: number;
  /** The wait starts again whenever this count has changed. */
  readonly progress?: (() => number) | undefined;
}

/**
 * Waits for `reply` in steps. Each step starts when the one before has fired, so the event loop reads its sockets in
 * between: a reply that arrived while this process was busy is seen before Redis is blamed.
 */
export function waitFor<T>(reply: Promise<T>, { totalMs, stepMs, progress }: Wait, alarms: Alarms): Promise<T> {
  return new Promise((resolve, reject) => {
    let leftMs = totalMs - stepMs;
    let lastCount = progress?.();
    const onDue = (): void => {
      const count = progress?.();
      if (count !== lastCount) leftMs = totalMs;
      lastCount = count;
      if (leftMs > 0) alarm = alarms.after(Math.min(stepMs, leftMs), onDue);
      else reject(new Error('Redis did not answer in time'));
      leftMs -= stepMs;
    };
    let alarm = alarms.after(stepMs, onDue);
    reply.then(
      (value) => {
        alarms.clear(alarm);
        resolve(value);
      },
      (error: unknown) => {
        alarms.clear(alarm);
        reject(error);
      },
    );
  });
}

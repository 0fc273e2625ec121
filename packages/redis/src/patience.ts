import type { Alarms } from '@muruna/core';

/**
 * Waits for `reply` in steps. Each step starts when the one before has fired, so the event loop reads its sockets in
 * between: a reply that arrived while this process was busy is seen before Redis is blamed.
 */
export function waitFor<T>(reply: Promise<T>, stepsMs: readonly number[], alarms: Alarms): Promise<T> {
  return new Promise((resolve, reject) => {
    let step = 0;
    const onDue = (): void => {
      const nextMs = stepsMs[++step];
      if (nextMs !== undefined) alarm = alarms.after(nextMs, onDue);
      else reject(new Error('Redis did not answer in time'));
    };
    let alarm = alarms.after(stepsMs[0] as number, onDue);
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

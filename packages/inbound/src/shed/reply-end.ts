import type { Alarms } from '@muruna/core';
import type { Response } from 'express';
import { onceClosed } from '../request/pipelining.ts';

/** A handler that has noticed the hang-up may never end its reply. */
const MAX_ABANDONED_MS = 10_000;

/**
 * Calls back once, when the handler is done with the request. A hang-up does not stop a handler, so it ends only a
 * reply that had begun, such as a stream. Some serverless adapters emit `finish` and never `close`.
 */
export function onceHandled(res: Response, alarms: Alarms, listener: () => void): void {
  let isDone = false;
  const finish = (): void => {
    if (isDone) return;
    isDone = true;
    listener();
  };
  res.on('finish', finish);
  onceClosed(res, () => {
    if (res.headersSent || res.writableEnded) return finish();
    const alarm = alarms.after(MAX_ABANDONED_MS, finish);
    const { end } = res;
    res.end = function (this: Response, ...args: Parameters<typeof end>) {
      alarms.clear(alarm);
      const result = end.apply(this, args);
      finish();
      return result;
    } as typeof end;
  });
}

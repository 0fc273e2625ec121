import { ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { systemClock } from '@muruna/core';

/** A store that is down delays a reply by no more than this. */
const MAX_WAIT_MS = 2000;

/** An adapter made this response, and its function may be frozen as soon as it finishes. */
export function isServerless(res: ServerResponse): boolean {
  return !(res.req?.socket instanceof Socket) && res instanceof ServerResponse;
}

/** Keeps a serverless function running until `work` has settled, by delaying the `finish` that its adapter waits for. */
export function finishAfter(res: ServerResponse, work: Promise<unknown> | undefined): void {
  if (work === undefined || !isServerless(res)) return;
  const { emit } = res;
  res.emit = (name: string | symbol, ...args: unknown[]): boolean => {
    if (name !== 'finish') return emit.call(res, name, ...args);
    void new Promise<void>((resolve) => {
      const timer = systemClock.setTimer(resolve, MAX_WAIT_MS);
      const stopWaiting = (): void => {
        timer.cancel();
        resolve();
      };
      work.then(stopWaiting, stopWaiting);
    }).then(() => emit.call(res, name, ...args));
    return true;
  };
}

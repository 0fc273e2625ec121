import { ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { systemClock } from '@muruna/core';

/** A store that is down delays a reply by no more than this. */
const MAX_WAIT_MS = 2000;

/** An adapter made this response, and its function may be frozen as soon as it finishes. */
export function isServerless(res: ServerResponse): boolean {
  return !(res.req?.socket instanceof Socket) && res instanceof ServerResponse;
}

export function settledOrLate(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = systemClock.setTimer(resolve, MAX_WAIT_MS);
    void work.then(() => {
      timer.cancel();
      resolve();
    });
  });
}

import type { Clock, Timer } from '@muruna/core';
import type { Response } from 'express';
import { onceClosed } from '../request/pipelining.ts';
import { beforeEnd } from '../request/reply-end.ts';

/** Calls `release` once, when the handler is done or `maxAbandonedMs` after its caller has hung up. */
export function holdUntilDone(res: Response, clock: Clock, maxAbandonedMs: number, release: () => void): void {
  let isHeld = true;
  let timer: Timer | undefined;
  const free = (): void => {
    if (!isHeld) return;
    isHeld = false;
    timer?.cancel();
    release();
  };
  beforeEnd(res, free);
  onceClosed(res, () => {
    if (res.writableEnded) free();
    if (!isHeld) return;
    // A piped reply, such as a download, stops here and is never ended.
    res.once('unpipe', free);
    timer = clock.setTimer(free, maxAbandonedMs);
    timer.keepAlive(false);
  });
}

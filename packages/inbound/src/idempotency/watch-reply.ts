import type { Timer } from '@muruna/core';
import type { Response } from 'express';
import { contextOf } from '../request/incoming-request.ts';
import { onceClosed } from '../request/pipelining.ts';
import { markFinalWhen } from './final-failure.ts';
import type { KeyFate } from './key-fate.ts';
import type { KeyOwner } from './keys.ts';
import { type ReplyListener, ReplyRecorder } from './reply-recorder.ts';

/** A handler that has not ended its reply this long after the connection closed is taken never to. */
const UNFINISHED_AFTER_MS = 300_000;

/** Follows the reply of a request that holds a key, until it ends or is given up. */
export function watchReply({ options, runtime }: KeyOwner, res: Response, fate: KeyFate, onReply: ReplyListener): void {
  contextOf(res)?.shield();
  let timer: Timer | undefined;
  let hasReply = false;
  const recorder = new ReplyRecorder(res, options.maxBodyBytes ?? 1024 * 1024, (reply, hasEnded) => {
    hasReply = true;
    timer?.cancel();
    onReply(reply, hasEnded);
  });
  markFinalWhen(res, (status) => fate.declareFinal(status));
  // With pipeline() and compression, one more listener would set off Node.js's leak warning.
  if (res.getMaxListeners() > 0) res.setMaxListeners(res.getMaxListeners() + 1);
  onceClosed(res, () => {
    // Compression further in writes nothing to a closed connection, so the reply would never be recorded.
    if (!res.headersSent) res.req.headers['accept-encoding'] = 'identity';
    recorder.onClosed();
    // Express closes the connection when a handler fails halfway through its reply.
    if (contextOf(res)?.error !== undefined) recorder.giveUp();
    if (hasReply) return;
    timer = runtime.clock.setTimer(() => recorder.giveUp(), UNFINISHED_AFTER_MS);
    timer.keepAlive(false);
  });
}

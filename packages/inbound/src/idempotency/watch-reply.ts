import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';
import { markFinalWhen } from './final-failure.ts';
import type { KeyFate } from './key-fate.ts';
import type { KeyOwner } from './keys.ts';
import { type ReplyListener, ReplyRecorder } from './reply-recorder.ts';

/** How long after a disconnect a handler may take to end its response, before the response counts as lost. */
export const UNFINISHED_AFTER_MS = 300_000;

/** How long later middleware may delay an ended response. A session saves first; compression drops it after a disconnect. */
const PASSED_ON_WITHIN_MS = 5000;

/** Follows the reply of a request that holds a key, until it ends or is given up. */
export function watchReply(
  { maxBodyBytes, runtime }: KeyOwner,
  res: Response,
  fate: KeyFate,
  onReply: ReplyListener,
): void {
  const exchange = exchangeOf(res);
  exchange.isShielded = true;
  exchange.followHandler().forgetRecoveredThrow();
  const recorder = new ReplyRecorder(exchange, maxBodyBytes, onReply);
  markFinalWhen(res, (status) => fate.declareFinal(status));
  exchange.onceEnded(runtime.clock, UNFINISHED_AFTER_MS, () => {
    if (!exchange.isAnswered) return recorder.giveUp();
    exchange.onceClosed(() => {
      if (!recorder.hasEnded) runtime.clock.setTimer(() => recorder.giveUp(), PASSED_ON_WITHIN_MS).keepAlive(false);
    });
  });
}

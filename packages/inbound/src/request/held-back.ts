import type { Response } from 'express';
import { exchangeOf } from './exchange.ts';

/** The event that a response emits when its request is no longer held back. */
export const LET_GO = Symbol('muruna.letGo');

/** Notes that a guard is delaying this request on purpose, so that the wait is taken for neither load nor a hang. */
export function markHeldUntil(res: Response, at: number): void {
  exchangeOf(res).heldUntil = at;
}

export function heldUntil(res: Response): number {
  return exchangeOf(res).heldUntil;
}

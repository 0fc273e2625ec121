import type { Response } from 'express';
import { exchangeOf } from './exchange.ts';

/** The event that a response emits when its request is no longer held back. */
export const LET_GO = Symbol('muruna.letGo');

export function heldUntil(res: Response): number {
  return exchangeOf(res).heldUntil;
}

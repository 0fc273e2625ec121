import type { Response } from 'express';
import { localsOf } from './locals.ts';

const HELD_UNTIL = Symbol('muruna.heldUntil');

/** The event that a response emits when its request is no longer held back. */
export const LET_GO = Symbol('muruna.letGo');

type Locals = { [HELD_UNTIL]?: number };

/** Notes that a guard is delaying this request on purpose, so that the wait is taken for neither load nor a hang. */
export function markHeldUntil(res: Response, at: number): void {
  localsOf<Locals>(res)[HELD_UNTIL] = at;
}

export function heldUntil(res: Response): number {
  return localsOf<Locals>(res)[HELD_UNTIL] ?? -Infinity;
}

import type { Alarms } from '@muruna/core';
import type { Response } from 'express';
import { LET_GO, markHeldUntil } from '../held-back.ts';

const MAX_WAITING = 10_000;

/** The requests that a leaky bucket is delaying. */
export class WaitingRoom {
  size = 0;
  readonly #alarms: Alarms;

  constructor(alarms: Alarms) {
    this.#alarms = alarms;
  }

  get isFull(): boolean {
    return this.size >= MAX_WAITING;
  }

  /** Resolves after `waitMs`, or as soon as the caller hangs up. */
  hold(res: Response, waitMs: number): Promise<void> {
    this.size++;
    return new Promise((resolve) => {
      const leave = (): void => {
        this.size--;
        this.#alarms.clear(alarm);
        res.off('close', leave);
        res.emit(LET_GO);
        resolve();
      };
      const alarm = this.#alarms.after(waitMs, leave);
      markHeldUntil(res, alarm.dueAt);
      res.on('close', leave);
    });
  }
}

import { type Alarm, type Alarms, NOT_SET } from './alarms.ts';
import type { Clock } from './clock.ts';

/**
 * An alarm this late means that the process was stalled. Node.js then runs timers before it reads sockets, so an answer
 * that came in good time may be waiting, and it is given a moment to be read.
 */
const STALL_MS = 5;
const READING_MS = 20;

export interface Timed {
  /** Read again when it comes, because it may have moved further off. */
  readonly limitAt: number;
  onTimeUp(limitAt: number): void;
}

/** The time limit of work that waits for an answer from outside the process. */
export class TimeLimit implements Alarm {
  dueAt = 0;
  alarmIndex = NOT_SET;
  readonly #time: { readonly clock: Clock; readonly alarms: Alarms };
  readonly #work: Timed;
  #hasOutlivedStall = false;

  constructor(time: { readonly clock: Clock; readonly alarms: Alarms }, work: Timed) {
    this.#time = time;
    this.#work = work;
  }

  start(): void {
    this.#time.alarms.set(this, this.#work.limitAt);
  }

  clear(): void {
    this.#time.alarms.clear(this);
  }

  onDue(): void {
    const { clock, alarms } = this.#time;
    const { limitAt } = this.#work;
    const now = clock.now();
    if (limitAt > now) {
      alarms.set(this, limitAt);
    } else if (now - limitAt > STALL_MS && !this.#hasOutlivedStall) {
      this.#hasOutlivedStall = true;
      alarms.set(this, now + READING_MS);
    } else {
      this.#work.onTimeUp(limitAt);
    }
  }
}

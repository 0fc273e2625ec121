import { runInRequest } from '../request-context.ts';
import type { Clock, Timer } from './clock.ts';

export interface Alarm {
  dueAt: number;
  /** Kept by `Alarms`. Starts at `NOT_SET`. */
  alarmIndex: number;
  onDue(): void;
}

export const NOT_SET = -1;

/**
 * Every wait of one instance, on one timer. A set alarm keeps the process alive, because someone awaits it.
 * Most alarms are cleared long before they are due, so the timer is left running, and moved only to fire sooner.
 */
export class Alarms {
  readonly #clock: Clock;
  /** A binary heap, earliest first. */
  readonly #heap: Alarm[] = [];
  #timer: Timer | undefined;
  #timerDueAt = Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  set(alarm: Alarm, dueAt: number): void {
    this.clear(alarm);
    alarm.dueAt = dueAt;
    this.#heap.push(alarm);
    this.#settle(alarm, this.#heap.length - 1);
    if (dueAt < this.#timerDueAt) this.#startTimer(dueAt);
    else if (this.#heap.length === 1) this.#timer?.keepAlive(true);
  }

  clear(alarm: Alarm): void {
    const index = alarm.alarmIndex;
    if (index === NOT_SET) return;
    alarm.alarmIndex = NOT_SET;
    const last = this.#heap.pop() as Alarm;
    if (last !== alarm) this.#settle(last, index);
    else if (index === 0) this.#timer?.keepAlive(false);
  }

  /** Calls back once, outside any request's context, unless the returned alarm is cleared first. */
  after(delayMs: number, onDue: () => void): Alarm {
    const alarm: Alarm = { dueAt: 0, alarmIndex: NOT_SET, onDue };
    this.set(alarm, this.#clock.now() + delayMs);
    return alarm;
  }

  #startTimer(dueAt: number): void {
    this.#timer?.cancel();
    this.#timerDueAt = dueAt;
    const delayMs = Math.max(0, dueAt - this.#clock.now());
    this.#timer = runInRequest(undefined, () => this.#clock.setTimer(() => this.#ring(), delayMs));
  }

  #ring(): void {
    this.#timer = undefined;
    this.#timerDueAt = Infinity;
    const now = this.#clock.now();
    try {
      for (let next = this.#heap[0]; next !== undefined && next.dueAt <= now; next = this.#heap[0]) {
        this.clear(next);
        next.onDue();
      }
    } finally {
      const next = this.#heap[0];
      if (next !== undefined && next.dueAt < this.#timerDueAt) this.#startTimer(next.dueAt);
    }
  }

  /** Puts `alarm` in the hole at `start`, then moves it up or down to where it belongs. */
  #settle(alarm: Alarm, start: number): void {
    const heap = this.#heap;
    let index = start;
    while (index > 0) {
      const parent = heap[(index - 1) >> 1] as Alarm;
      if (parent.dueAt <= alarm.dueAt) break;
      index = this.#moveInto(index, parent);
    }
    for (let left = 2 * index + 1; left < heap.length; left = 2 * index + 1) {
      let child = heap[left] as Alarm;
      const right = heap[left + 1];
      if (right !== undefined && right.dueAt < child.dueAt) child = right;
      if (child.dueAt >= alarm.dueAt) break;
      index = this.#moveInto(index, child);
    }
    this.#moveInto(index, alarm);
  }

  /** Returns the place that the alarm left. */
  #moveInto(index: number, alarm: Alarm): number {
    const vacated = alarm.alarmIndex;
    this.#heap[index] = alarm;
    alarm.alarmIndex = index;
    return vacated;
  }
}

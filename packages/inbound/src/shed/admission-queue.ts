import type { Priority } from '@muruna/core';

export const PRIORITIES: readonly Priority[] = ['critical', 'normal', 'low'];

const MAX_QUEUED = 10_000;

/** A line stays in overload for this long after its last refusal. */
const OVERLOAD_MS = 250;

export interface Waiter {
  readonly priority: Priority;
  readonly since: number;
}

interface Line<T> {
  /** Oldest first. */
  readonly waiters: T[];
  refusedAt: number;
}

/** Requests waiting to start, in one line for each priority. */
export class AdmissionQueue<T extends Waiter> {
  size = 0;
  readonly #lines: Line<T>[] = PRIORITIES.map(() => ({ waiters: [], refusedAt: -Infinity }));

  /** When the one that has waited longest arrived. */
  get oldestSince(): number {
    return Math.min(...this.#lines.map(({ waiters }) => waiters[0]?.since ?? Infinity));
  }

  /** Returns the waiter that a full queue gives up to make room: the oldest of the lowest priority. */
  add(waiter: T): T | undefined {
    this.#lines[PRIORITIES.indexOf(waiter.priority)]?.waiters.push(waiter);
    if (this.size === MAX_QUEUED) return this.#lines.findLast(({ waiters }) => waiters.length > 0)?.waiters.shift();
    this.size++;
    return undefined;
  }

  /**
   * First come, first served, except in overload. Some must be refused then, and serving the newest keeps those that
   * are served quick, where serving the oldest would make every one of them wait the longest time allowed.
   */
  takeNext(now: number): T | undefined {
    const line = this.#lines.find(({ waiters }) => waiters.length > 0);
    if (line === undefined) return undefined;
    this.size--;
    return now - line.refusedAt < OVERLOAD_MS ? line.waiters.pop() : line.waiters.shift();
  }

  /** Lowest priority first. */
  takeOverdue(maxWaitMs: number, now: number): T[] {
    const overdue = this.#lines.toReversed().flatMap((line) => {
      const inTime = line.waiters.findIndex(({ since }) => since + maxWaitMs > now);
      const late = line.waiters.splice(0, inTime < 0 ? line.waiters.length : inTime);
      if (late.length > 0) line.refusedAt = now;
      return late;
    });
    this.size -= overdue.length;
    return overdue;
  }
}

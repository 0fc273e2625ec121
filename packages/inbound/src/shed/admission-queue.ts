import type { Priority } from '@muruna/core';

export const PRIORITIES: readonly Priority[] = ['critical', 'normal', 'low'];

const MAX_QUEUED = 10_000;

/** A line stays in overload for this long after its last refusal. */
const OVERLOAD_MS = 250;

/**
 * As an overload begins, the handlers hold more than the new limit, and nothing starts until they have drained.
 * Critical requests may wait this many times longer, to see that out, unless they are themselves too many.
 */
const CRITICAL_PATIENCE = 5;

export interface Waiter {
  readonly priority: Priority;
  readonly since: number;
}

interface Line<T> {
  readonly priority: Priority;
  /** Oldest first. */
  readonly waiters: T[];
  refusedAt: number;
}

function isOverloaded(line: Line<Waiter>, now: number): boolean {
  return now - line.refusedAt < OVERLOAD_MS;
}

function patienceMs(line: Line<Waiter>, maxWaitMs: number, now: number): number {
  return line.priority === 'critical' && !isOverloaded(line, now) ? CRITICAL_PATIENCE * maxWaitMs : maxWaitMs;
}

/** Requests waiting to start, in one line for each priority. */
export class AdmissionQueue<T extends Waiter> {
  size = 0;
  readonly #lines: Line<T>[] = PRIORITIES.map((priority) => ({ priority, waiters: [], refusedAt: -Infinity }));

  /** When the next waiter will be overdue. */
  nextDueAt(maxWaitMs: number, now: number): number {
    return Math.min(
      ...this.#lines.map((line) => (line.waiters[0]?.since ?? Infinity) + patienceMs(line, maxWaitMs, now)),
    );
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
    return isOverloaded(line, now) ? line.waiters.pop() : line.waiters.shift();
  }

  /** Lowest priority first. */
  takeOverdue(maxWaitMs: number, now: number): T[] {
    const overdue = this.#lines.toReversed().flatMap((line) => {
      const waitMs = patienceMs(line, maxWaitMs, now);
      const inTime = line.waiters.findIndex(({ since }) => since + waitMs > now);
      const late = line.waiters.splice(0, inTime < 0 ? line.waiters.length : inTime);
      if (late.length > 0) line.refusedAt = now;
      return late;
    });
    this.size -= overdue.length;
    return overdue;
  }
}

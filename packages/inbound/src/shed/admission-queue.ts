import { FairQueue, type Priority } from '@muruna/core';

export const PRIORITIES: readonly Priority[] = ['critical', 'normal', 'low'];

const MAX_QUEUED = 10_000;

/** A burst may wait this many times `maxWaitMs`. */
const BURST_PATIENCE = 10;

/** A line that has not been empty for this many times `maxWaitMs` is overloaded. */
const LONGEST_BURST = 15;

/** A line is also overloaded if it would take twice that long to empty. Its pace is known once this many have started. */
const MIN_STARTED = 24;

/** If another client has this many times more requests waiting, a client may wait as long as in a burst. */
const HEAVY = 4;

interface Limit {
  readonly onlyDelays?: boolean;
  hasRoom(now: number, waiting: number): boolean;
}

export interface Waiter {
  readonly priority: Priority;
  /** The adaptive limit that applies to its route. */
  limit: Limit | undefined;
  readonly client: string;
  readonly since: number;
}

interface Line<T extends Waiter> {
  readonly priority: Priority;
  readonly limit: Limit | undefined;
  readonly waiters: FairQueue<T>;
  lastEmptyAt: number;
  /** How many have started since then. */
  started: number;
  overloadedUntil: number;
}

/**
 * Requests waiting to start. Each priority has a line for each adaptive limit and one for the other routes, and
 * within a line clients take turns. A line is served oldest first, except in overload. Some must be refused then, and
 * serving the newest keeps those that are served quick.
 */
export class AdmissionQueue<T extends Waiter> {
  size = 0;
  /** Highest priority first. */
  readonly #lines: Line<T>[] = [];

  /** Whether a new request under this limit must queue behind others. Those under no limit wait for the event loop, which all use. */
  hasWaitersFor(limit: Limit | undefined): boolean {
    return this.size > 0 && this.#lines.some((line) => line.waiters.size > 0 && (line.limit ?? limit) === limit);
  }

  /** Returns the waiter that a full queue gives up: one of the lowest priority, and of its heaviest client. */
  add(waiter: T): T | undefined {
    const { client, since } = waiter;
    const line = this.#lineFor(waiter);
    if (line.waiters.size === 0) [line.lastEmptyAt, line.started] = [since, 0];
    line.waiters.add(waiter, client, since < line.overloadedUntil);
    if (this.size < MAX_QUEUED) {
      this.size++;
      return undefined;
    }
    const lowest = this.#lines.findLast(({ waiters }) => waiters.size > 0)?.priority;
    const lines = this.#lines.filter((other) => other.priority === lowest);
    const { waiters } = lines.reduce((one, other) => (other.waiters.size > one.waiters.size ? other : one));
    const [oldest] = waiters;
    const displaced = (waiters.excessOver('') ?? oldest) as T;
    waiters.delete(displaced);
    return displaced;
  }

  /** Moves each waiter to the line of the limit that applies to it now. */
  reassign(limitOf: (waiter: T) => Limit | undefined): void {
    const moving = this.#lines
      .flatMap(({ waiters }) => [...waiters])
      .filter((waiter) => limitOf(waiter) !== waiter.limit);
    for (const waiter of moving) {
      this.#lineFor(waiter).waiters.delete(waiter);
      this.size--;
      waiter.limit = limitOf(waiter);
      this.add(waiter);
    }
  }

  takeNext(now: number, ignoresLimits = false): T | undefined {
    const line = this.#lines.find(
      ({ limit, waiters }) => waiters.size > 0 && (ignoresLimits || (limit?.hasRoom(now, waiters.size) ?? true)),
    );
    if (line === undefined) return undefined;
    this.size--;
    line.started++;
    return line.waiters.take(now < line.overloadedUntil);
  }

  /** Lowest priority first. With `isAtCeiling`, a burst gets no extra time. */
  takeOverdue(maxWaitMs: number, isAtCeiling: boolean, now: number): T[] {
    const burstMs = BURST_PATIENCE * maxWaitMs;
    const overdue: T[] = [];
    for (const line of this.#lines.toReversed()) {
      const { waiters, limit } = line;
      const mayRefuse = isAtCeiling || !limit?.onlyDelays;
      const ageMs = now - line.lastEmptyAt;
      const drainMs = line.started < MIN_STARTED ? 0 : (waiters.size * ageMs) / line.started;
      const isStanding = Math.max(ageMs, drainMs / 2) >= LONGEST_BURST * maxWaitMs;
      const isStrict = isStanding || (isAtCeiling && line.priority !== 'critical');
      const waitMs = isStrict || now < line.overloadedUntil ? maxWaitMs : burstMs;
      for (const waiter of waiters) {
        const waitedMs = now - waiter.since;
        if (waitedMs < waitMs) break;
        if (waitedMs < burstMs && HEAVY * waiters.sizeOf(waiter.client) <= waiters.largestSize) continue;
        line.overloadedUntil = now + burstMs;
        if (!mayRefuse) break;
        waiters.delete(waiter);
        overdue.push(waiter);
      }
    }
    this.size -= overdue.length;
    return overdue;
  }

  #lineFor({ priority, limit }: Waiter): Line<T> {
    let line = this.#lines.find((other) => other.priority === priority && other.limit === limit);
    if (line === undefined) {
      line = { priority, limit, waiters: new FairQueue<T>(), lastEmptyAt: 0, started: 0, overloadedUntil: -Infinity };
      this.#lines.push(line);
      this.#lines.sort((one, other) => PRIORITIES.indexOf(one.priority) - PRIORITIES.indexOf(other.priority));
    }
    return line;
  }
}

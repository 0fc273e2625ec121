import { AttemptTime } from './attempt-time.ts';
import { RetryBudget } from './retry-budget.ts';
import { IDLE_MS } from './scope-table.ts';

export const MAX_ORIGINS = 10_000;

/** An origin is slow while its latest attempt took this long, or half of `timeoutMs` if that is less. */
const SLOW_MS = 2000;

/** The bulkhead slots that some origins hold together. */
interface Group {
  running: number;
}

/**
 * One origin's retry budget and share of the bulkhead. It can take half of the slots that other origins
 * leave. Many origins could still fill the bulkhead, so the new ones together take two thirds, and so do the slow ones.
 */
export class Origin {
  readonly key: string;
  readonly budget = new RetryBudget();
  readonly attemptTime = new AttemptTime();
  usedAt = 0;
  readonly #slow: Group;
  #group: Group | undefined;
  #running = 0;

  constructor(key: string, untried: Group, slow: Group) {
    this.key = key;
    this.#group = untried;
    this.#slow = slow;
  }

  mayEnter(free: number): boolean {
    return this.#running < free && (this.#group?.running ?? 0) < 2 * free;
  }

  count(places: number): void {
    this.#running += places;
    if (this.#group !== undefined) this.#group.running += places;
  }

  /** An attempt that was stopped early has not shown that the origin is quick. */
  recordAttempt(durationMs: number, timeoutMs: number, wasStopped: boolean): void {
    const isSlow = durationMs >= Math.min(SLOW_MS, timeoutMs / 2);
    if (wasStopped && !isSlow) return;
    const running = this.#running;
    this.count(-running);
    this.#group = isSlow ? this.#slow : undefined;
    this.count(running);
  }
}

/** The origins that were called lately, least recent first. A call keeps its own, even once that is forgotten here. */
export class Origins {
  readonly #origins = new Map<string, Origin>();
  readonly #untried: Group = { running: 0 };
  readonly #slow: Group = { running: 0 };

  use(key: string, now: number): Origin {
    const origins = this.#origins;
    const origin = origins.get(key) ?? new Origin(key, this.#untried, this.#slow);
    origins.delete(key);
    for (const oldest of origins.values()) {
      if (origins.size < MAX_ORIGINS && now - oldest.usedAt < IDLE_MS) break;
      origins.delete(oldest.key);
    }
    origin.usedAt = now;
    origins.set(key, origin);
    return origin;
  }
}

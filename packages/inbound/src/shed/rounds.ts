import type { RouteLatency } from './route-latency.ts';

/** A round lasts for one target latency, and then until it has this many requests or has lasted this long. */
const MIN_SAMPLES = 24;
const MAX_ROUND_MS = 1000;

/** The requests that finished in about one latency. */
interface Round {
  /** By Little's law, the concurrency at which they would have met their target latency. */
  readonly fit: number;
  /** The slots held by requests that turned out to be only waiting, such as uploads. */
  readonly unused: number;
  readonly isOverTarget: boolean;
  /** Their latency was above normal, so there was still a queue behind the limit. */
  readonly isDelayed: boolean;
}

/** Adds up the requests that finish under one limit, round by round. */
export class Rounds {
  #startedAt: number;
  #targetMs = 0;
  #samples = 0;
  /** The time in the handlers that the next round should have room for. */
  #allowedMs = 0;
  #unusedMs = 0;
  #excessMs = 0;
  #delayMs = 0;

  constructor(now: number) {
    this.#startedAt = now;
  }

  add(latencyMs: number, { recentMs, targetMs, normalMs, isNormal }: RouteLatency): void {
    this.#targetMs += (targetMs - this.#targetMs) / ++this.#samples;
    // Quick replies, such as refusals, must not make room for many more slow ones.
    this.#allowedMs += Math.min(targetMs, 2 * recentMs + 1);
    this.#excessMs += latencyMs - targetMs;
    if (!isNormal) this.#delayMs += latencyMs - normalMs;
  }

  /** Notes time for which a request had a slot that it did not use, as in a slow upload. */
  addUnused(ms: number): void {
    this.#unusedMs += ms;
  }

  /** Responses per millisecond in this round, averaged over at least `minMs`, since they can come in one batch. */
  pace(now: number, minMs: number): number {
    return this.#samples / Math.max(minMs, now - this.#startedAt);
  }

  /** Gives the round, and starts the next, if it is over. */
  end(now: number): Round | undefined {
    const elapsedMs = now - this.#startedAt;
    if (elapsedMs < Math.max(this.#targetMs, this.#samples < MIN_SAMPLES ? MAX_ROUND_MS : 0)) return undefined;
    const round = {
      fit: this.#allowedMs / elapsedMs,
      unused: this.#unusedMs / elapsedMs,
      isDelayed: this.#delayMs > 0,
      isOverTarget: this.#excessMs > 0,
    };
    this.#startedAt = now;
    this.#samples = this.#allowedMs = this.#unusedMs = this.#excessMs = this.#delayMs = 0;
    return round;
  }
}

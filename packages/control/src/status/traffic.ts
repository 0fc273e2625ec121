import { hasLatency, type RequestRecord, requestOutcome, type TrafficPoint } from '@muruna/core';

export const SAMPLE_MS = 2000;
const KEPT_MS = 300_000;

/** Latencies are counted in steps of 10%, from 0.1 ms to over five minutes. */
const STEP = Math.log(1.1);
const FLOOR_MS = 0.1;
const STEPS = 160;

/** The last five minutes of incoming requests, for the console's charts. */
export class Traffic {
  points: TrafficPoint[] = [];
  #requests = 0;
  #errors = 0;
  #refused = 0;
  #abandoned = 0;
  readonly #latencies = new Uint32Array(STEPS);

  record(request: RequestRecord): void {
    const outcome = requestOutcome(request);
    this.#requests++;
    if (outcome === 'error') this.#errors++;
    else if (outcome === 'limited' || outcome === 'shed') this.#refused++;
    if (!hasLatency(request)) return;
    const step = Math.min(STEPS - 1, Math.max(0, Math.round(Math.log(request.durationMs / FLOOR_MS) / STEP)));
    this.#latencies[step] = (this.#latencies[step] as number) + 1;
  }

  noteAbandoned(): void {
    this.#abandoned++;
  }

  /** `at` is a multiple of `SAMPLE_MS`, so that instances' points line up. */
  sample(at: number): void {
    this.points = this.points.filter(([pointAt]) => pointAt > at - KEPT_MS);
    if (this.#requests === 0) return;
    this.points.push([
      at,
      this.#requests,
      this.#errors,
      this.#refused,
      this.#percentile(0.5),
      this.#percentile(0.99),
      this.#abandoned,
    ]);
    this.#requests = 0;
    this.#errors = 0;
    this.#refused = 0;
    this.#abandoned = 0;
    this.#latencies.fill(0);
  }

  #percentile(share: number): number | null {
    let left = Math.ceil(share * this.#latencies.reduce((sum, count) => sum + count));
    if (left === 0) return null;
    const step = this.#latencies.findIndex((count) => {
      left -= count;
      return left <= 0;
    });
    return Number((FLOOR_MS * Math.exp(step * STEP)).toPrecision(2));
  }
}

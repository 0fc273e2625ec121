import { hasLatency, type RequestRecord, requestOutcome, type TrafficPoint } from '@muruna/core';
import { percentile, STEPS, stepOf } from './latencies.ts';

const KEPT_MS = 300_000;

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
    const step = stepOf(request.durationMs);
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
      percentile(this.#latencies, 0.5),
      percentile(this.#latencies, 0.99),
      this.#abandoned,
    ]);
    this.#requests = 0;
    this.#errors = 0;
    this.#refused = 0;
    this.#abandoned = 0;
    this.#latencies.fill(0);
  }
}

export interface Tally {
  calls: number;
  failures: number;
}

/** The results of the last `size` calls. */
export class CallWindow implements Tally {
  calls = 0;
  failures = 0;
  #results: Uint8Array;
  #next = 0;

  constructor(size: number) {
    this.#results = new Uint8Array(size);
  }

  record(isFailure: boolean): void {
    const size = this.#results.length;
    if (this.calls === size) this.failures -= this.#results[this.#next] as number;
    else this.calls++;
    const result = isFailure ? 1 : 0;
    this.#results[this.#next] = result;
    this.failures += result;
    this.#next = (this.#next + 1) % size;
  }

  /** Keeps the newest results that fit. */
  resize(size: number): void {
    const oldestFirst = [...this.#results.subarray(this.#next, this.calls), ...this.#results.subarray(0, this.#next)];
    this.#results = new Uint8Array(size);
    this.clear();
    for (const result of oldestFirst) this.record(result === 1);
  }

  clear(): void {
    this.calls = 0;
    this.failures = 0;
    this.#next = 0;
  }
}

/** Results are grouped in slices of a window, so memory is bounded and each is forgotten at most 1% early. */
const SLICES = 100;

/** The results of the last `windowMs`, as of the latest one. */
export class TimeWindow implements Tally {
  calls = 0;
  failures = 0;
  #slices: (Tally & { readonly startedAt: number })[] = [];

  record(isFailure: boolean, now: number, windowMs: number): void {
    const slices = this.#slices;
    for (let oldest = slices[0]; oldest !== undefined && oldest.startedAt + windowMs <= now; oldest = slices[0]) {
      this.calls -= oldest.calls;
      this.failures -= oldest.failures;
      slices.shift();
    }
    let newest = slices.at(-1);
    if (newest === undefined || now - newest.startedAt >= windowMs / SLICES) {
      newest = { calls: 0, failures: 0, startedAt: now };
      slices.push(newest);
    }
    newest.calls++;
    this.calls++;
    if (isFailure) {
      newest.failures++;
      this.failures++;
    }
  }

  clear(): void {
    this.calls = 0;
    this.failures = 0;
    this.#slices = [];
  }
}

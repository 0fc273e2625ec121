export interface Tally {
  calls: number;
  failures: number;
}

/** The results of the last `size` calls. It grows with them, since a dependency can have many breakers. */
export class CallWindow implements Tally {
  failures = 0;
  #size: number;
  #results: boolean[] = [];
  /** The oldest result, once the window is full. */
  #next = 0;

  constructor(size: number) {
    this.#size = size;
  }

  get calls(): number {
    return this.#results.length;
  }

  record(isFailure: boolean): void {
    if (this.#results[this.#next]) this.failures--;
    if (isFailure) this.failures++;
    this.#results[this.#next] = isFailure;
    this.#next = (this.#next + 1) % this.#size;
  }

  /** Keeps the newest results that fit. */
  resize(size: number): void {
    if (size === this.#size) return;
    const oldestFirst = [...this.#results.slice(this.#next), ...this.#results.slice(0, this.#next)];
    this.#size = size;
    this.clear();
    for (const isFailure of oldestFirst) this.record(isFailure);
  }

  clear(): void {
    this.failures = 0;
    this.#results = [];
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

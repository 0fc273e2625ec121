import type { Clock } from '@muruna/core';

/** The two deadlines of a request, on the instance's clock. Each can only be shortened. */
export class RequestDeadline {
  /** From `middleware({ deadlineMs })`. */
  ownAt = Infinity;
  /** From the header of a trusted caller. */
  callersAt = Infinity;
  readonly #clock: Clock;
  readonly #startedAt: number;

  /** `outer` is the deadline that another instance gave the same request. */
  constructor(clock: Clock, startedAt: number, outer: RequestDeadline | undefined) {
    this.#clock = clock;
    this.#startedAt = startedAt;
    if (outer === undefined) return;
    const outerNow = outer.#clock.now();
    this.shorten(outer.ownAt - outerNow, outer.callersAt - outerNow);
  }

  get soonestAt(): number {
    return Math.min(this.ownAt, this.callersAt);
  }

  /** Both are counted from the request's arrival. */
  shorten(ownMs: number, callersMs: number): void {
    this.ownAt = Math.min(this.ownAt, this.#startedAt + ownMs);
    this.callersAt = Math.min(this.callersAt, this.#startedAt + callersMs);
  }
}

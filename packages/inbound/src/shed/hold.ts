const STEP_MS = 75;
const LASTS_MS = 500;

/** A route that has looked queued for this long, with no proof found, has merely become slower. */
const FIRST_SIGN_MS = 1000;

/** Random arrivals bunch, and could outrun the doubling of a smaller number. */
const MIN_HELD = 8;

/** This many times more requests in flight than the finished ones met is a surge. */
const SURGE = 1.5;

/**
 * Proof of a queue takes a few windows, and a spike would fill it meanwhile, so the first sign of one slows growth.
 * In a surge, concurrency stays level for 75 ms. Otherwise a backlog may be waiting behind a busy CPU, and concurrency
 * may only double every 75 ms. Either is too brief to shed anything if the sign was false.
 */
export class Hold {
  #concurrency = 0;
  #since = -Infinity;
  #isSurge = false;

  /** Does nothing while a hold lasts. Returns whether one began in a surge. */
  begin(concurrencyMet: number, queueingSince: number, inFlight: number, now: number): boolean {
    const isSurge = inFlight > SURGE * concurrencyMet;
    if (now - this.#since < LASTS_MS || (!isSurge && now - queueingSince > FIRST_SIGN_MS)) return false;
    this.#concurrency = Math.max(inFlight, concurrencyMet, MIN_HELD);
    this.#since = now;
    this.#isSurge = isSurge;
    return isSurge;
  }

  isLevel(now: number): boolean {
    return this.#isSurge && now - this.#since < STEP_MS;
  }

  allows(concurrency: number, now: number): boolean {
    const heldMs = now - this.#since;
    if (this.#isSurge) return heldMs >= STEP_MS || concurrency <= this.#concurrency;
    return heldMs >= LASTS_MS || concurrency <= this.#concurrency * 2 ** (heldMs / STEP_MS);
  }
}

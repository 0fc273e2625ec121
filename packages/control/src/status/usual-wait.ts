/** A wait this long is a hang, except where slow answers are usual. */
const STUCK_MS = 5000;

/** A caller that leaves sooner than this says nothing of what it was waiting for. */
const MIN_ABANDONED_MS = 250;

/** Slow answers are usual once they are this share of about the last `REMEMBERED` answers, and have lasted. */
const USUAL_SHARE = 0.02;
const REMEMBERED = 1000;
const LASTED_MS = 120_000;

/** Slow answers that start this soon after the first use need not last, since nothing shows that they are a change. */
const FIRST_USE_MS = 60_000;

/** Learns how long one route or dependency takes to answer, to tell a hang from a long poll. */
export class UsualWait {
  #firstUsedAt = Infinity;
  #quickMeanMs: number | undefined;
  #answers = 0;
  #slowAnswers = 0;
  #longestMs = 0;
  #slowSince = 0;
  #hasLasted = false;

  noteAnswer(startedAt: number, waitedMs: number): void {
    this.#firstUsedAt = Math.min(this.#firstUsedAt, startedAt);
    if (waitedMs >= STUCK_MS) this.#noteSlowAnswer(startedAt, waitedMs);
    else this.#quickMeanMs = 0.95 * (this.#quickMeanMs ?? waitedMs) + 0.05 * waitedMs;
    if (++this.#answers < REMEMBERED) return;
    this.#answers /= 2;
    this.#slowAnswers /= 2;
  }

  isStuck(waitedMs: number): boolean {
    return waitedMs >= (this.#isUsuallySlow ? 2 * this.#longestMs : STUCK_MS);
  }

  /** Whether a caller that left after this long had waited longer than an answer takes. */
  isAbandoned(waitedMs: number): boolean {
    const usualMs = this.#isUsuallySlow ? this.#longestMs : (this.#quickMeanMs ?? 0);
    return waitedMs >= Math.max(MIN_ABANDONED_MS, 2 * usualMs);
  }

  #noteSlowAnswer(startedAt: number, waitedMs: number): void {
    if (!this.#isOftenSlow) this.#slowSince = startedAt;
    this.#longestMs = this.#slowAnswers < 1 ? waitedMs : Math.max(this.#longestMs, waitedMs);
    this.#slowAnswers++;
    this.#hasLasted = this.#slowSince - this.#firstUsedAt < FIRST_USE_MS || startedAt - this.#slowSince >= LASTED_MS;
  }

  get #isOftenSlow(): boolean {
    return this.#slowAnswers > this.#answers * USUAL_SHARE;
  }

  get #isUsuallySlow(): boolean {
    return this.#hasLasted && this.#isOftenSlow;
  }
}

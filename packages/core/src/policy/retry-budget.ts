const CAPACITY = 100;

/** Earned by every success: the extra load that is tolerated even when it never helps. */
const SUCCESS_REWARD = 0.1;

/** A retry that works pays for itself and for one that does not, so retries last while about half of them help. */
const HELPFUL_RETRY_REWARD = 2;

/** Tokens for extra attempts. Each is paid for before it is sent, so a burst of failures cannot overdraw it. */
export class RetryBudget {
  #tokens = CAPACITY;

  get share(): number {
    return this.#tokens / CAPACITY;
  }

  trySpend(): boolean {
    if (this.#tokens < 1) return false;
    this.#tokens -= 1;
    return true;
  }

  /** Returns the token of an attempt that was never sent. */
  refund(): void {
    this.#earn(1);
  }

  recordSuccess(wasRetry: boolean): void {
    this.#earn(wasRetry ? HELPFUL_RETRY_REWARD : SUCCESS_REWARD);
  }

  #earn(tokens: number): void {
    this.#tokens = Math.min(CAPACITY, this.#tokens + tokens);
  }
}

import type { BreakerSettings } from '../settings.ts';
import { CallWindow, TimeWindow } from './breaker-windows.ts';

/** The sizes of the windows that the current rule does not use. */
const IDLE_WINDOW_CALLS = 100;
const IDLE_WINDOW_MS = 10_000;

/** Recent results, kept in every form that a rule can ask for, so that a new rule starts with the history. */
export class BreakerHistory {
  #consecutiveFailures = 0;
  readonly #byCalls = new CallWindow(IDLE_WINDOW_CALLS);
  readonly #byTime = new TimeWindow();

  configure(settings: BreakerSettings): void {
    this.#byCalls.resize(settings.windowCalls ?? IDLE_WINDOW_CALLS);
  }

  record(isFailure: boolean, now: number, settings: BreakerSettings): void {
    this.#consecutiveFailures = isFailure ? this.#consecutiveFailures + 1 : 0;
    this.#byCalls.record(isFailure);
    this.#byTime.record(isFailure, now, settings.windowMs ?? IDLE_WINDOW_MS);
  }

  /** Why the breaker should open, if it should. */
  tripReason(rule: BreakerSettings): string | undefined {
    if (rule.consecutiveFailures !== undefined) {
      const count = this.#consecutiveFailures;
      return count >= rule.consecutiveFailures ? `${count} consecutive failures` : undefined;
    }
    const { calls, failures } = rule.windowMs === undefined ? this.#byCalls : this.#byTime;
    const isTripped =
      rule.failureRatio === undefined
        ? failures >= (rule.failures as number)
        : calls >= (rule.minCalls as number) && failures / calls >= rule.failureRatio;
    if (!isTripped) return undefined;
    const sample = rule.windowMs === undefined ? `the last ${calls} calls` : `${calls} calls in ${rule.windowMs} ms`;
    return `${failures} of ${sample} failed${rule.slowCallMs === undefined ? '' : ' or were slow'}`;
  }

  clear(): void {
    this.#consecutiveFailures = 0;
    this.#byCalls.clear();
    this.#byTime.clear();
  }
}

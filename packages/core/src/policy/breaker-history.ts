import type { BreakerRule, BreakerSettings } from '../settings.ts';
import { CallWindow, TimeWindow } from './breaker-windows.ts';

/** The sizes of the windows that the current rule does not use. */
const IDLE_WINDOW_CALLS = 100;
const IDLE_WINDOW_MS = 10_000;

/** After a spell of successes, the default ratio alone would let 50 attempts reach a dependency that is wholly down. */
const DEFAULT_RULE_RUN = 30;

function isDefault(rule: BreakerRule): boolean {
  return (
    'minCalls' in rule &&
    'windowCalls' in rule &&
    rule.failureRatio === 0.5 &&
    rule.minCalls === 20 &&
    rule.windowCalls === 100
  );
}

/** Recent results, kept in every form that a rule can ask for, so that a new rule starts with the history. */
export class BreakerHistory {
  #consecutiveFailures = 0;
  readonly #byCalls = new CallWindow(IDLE_WINDOW_CALLS);
  readonly #byTime = new TimeWindow();

  configure(rule: BreakerRule): void {
    this.#byCalls.resize('windowCalls' in rule ? rule.windowCalls : IDLE_WINDOW_CALLS);
  }

  record(isFailure: boolean, now: number, rule: BreakerRule): void {
    this.#consecutiveFailures = isFailure ? this.#consecutiveFailures + 1 : 0;
    this.#byCalls.record(isFailure);
    this.#byTime.record(isFailure, now, 'windowMs' in rule ? rule.windowMs : IDLE_WINDOW_MS);
  }

  /** Why the breaker should open, if it should. */
  tripReason(rule: BreakerSettings): string | undefined {
    if ('consecutiveFailures' in rule) {
      const count = this.#consecutiveFailures;
      return count >= rule.consecutiveFailures ? `${count} consecutive failures` : undefined;
    }
    if (this.#consecutiveFailures >= DEFAULT_RULE_RUN && isDefault(rule))
      return `${this.#consecutiveFailures} consecutive failures`;
    const { calls, failures } = 'windowMs' in rule ? this.#byTime : this.#byCalls;
    const isTripped =
      'failures' in rule ? failures >= rule.failures : calls >= rule.minCalls && failures / calls >= rule.failureRatio;
    if (!isTripped) return undefined;
    const sample = 'windowMs' in rule ? `${calls} attempts in ${rule.windowMs} ms` : `the last ${calls} attempts`;
    return `${failures} of ${sample} failed${rule.slowCallMs === undefined ? '' : ' or were slow'}`;
  }

  clear(): void {
    this.#consecutiveFailures = 0;
    this.#byCalls.clear();
    this.#byTime.clear();
  }
}

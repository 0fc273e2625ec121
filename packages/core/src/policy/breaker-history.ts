import type { BreakerRule, BreakerSettings } from '../settings.ts';
import { CallWindow, TimeWindow } from './breaker-windows.ts';

/** The sizes of the windows that the current rule does not use. */
const IDLE_WINDOW_CALLS = 100;
const IDLE_WINDOW_MS = 10_000;

/**
 * After a spell of successes, the default ratio alone would let 50 attempts reach a dependency that is wholly down.
 * So this share of them is enough when they come in a row.
 */
const RUN_SHARE = 0.4;
const MIN_RUN = 20;

function runToOpen(rule: BreakerRule): number {
  if ('consecutiveFailures' in rule) return rule.consecutiveFailures;
  if (!('failureRatio' in rule && 'windowCalls' in rule)) return Infinity;
  return Math.max(MIN_RUN, rule.minCalls, Math.round(RUN_SHARE * rule.failureRatio * rule.windowCalls));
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
    const run = this.#consecutiveFailures;
    const runReason = run >= runToOpen(rule) ? `${run} consecutive failures` : undefined;
    if ('consecutiveFailures' in rule) return runReason;
    const { calls, failures } = 'windowMs' in rule ? this.#byTime : this.#byCalls;
    const isTripped =
      'failures' in rule ? failures >= rule.failures : calls >= rule.minCalls && failures / calls >= rule.failureRatio;
    if (!isTripped) return runReason;
    const sample = 'windowMs' in rule ? `${calls} attempts in ${rule.windowMs} ms` : `the last ${calls} attempts`;
    return `${failures} of ${sample} failed${rule.slowCallMs === undefined ? '' : ' or were slow'}`;
  }

  clear(): void {
    this.#consecutiveFailures = 0;
    this.#byCalls.clear();
    this.#byTime.clear();
  }
}

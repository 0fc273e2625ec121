import { sumOf } from './observations.ts';
import { type Evidence, type Judgement, type Rule, showCount, showShare } from './rule.ts';

/** Leaves room for a new connection or a pause of the event loop, however fast the dependency is. */
const MIN_TIMEOUT_MS = 250;
const TOLERATED_TIMEOUTS = 0.005;

/** Holds two attempts even if the timeout is doubled, so that both rules advise the same. */
function roomyDeadlineMs(timeoutMs: number): number {
  return 4 * timeoutMs;
}

/** The lowest bound of the histogram that this share of successes kept within. Infinity past the last. */
function successesWithinMs({ seen, period }: Evidence, share: number): number {
  const buckets = seen.series('successesWithin');
  // Prometheus 2 and 3 spell a bound differently, and a history may hold both.
  const boundOf = (le = ''): number => (le === '+Inf' ? Infinity : Math.round(1000 * Number(le)));
  const within = (ms: number): number => period.sum(sumOf(buckets.filter(({ labels }) => boundOf(labels.le) === ms)));
  const needed = share * within(Infinity);
  return Math.min(...buckets.map(({ labels }) => boundOf(labels.le)).filter((ms) => within(ms) >= needed));
}

function judgeTimeout(evidence: Evidence): Judgement {
  const { seen, period, number } = evidence;
  const timeoutMs = number('timeoutMs') ?? 0;
  const attempts = seen.total('attempts');
  const timeouts = seen.total('timeouts', 'scope', 'attempt');
  const slowMs = successesWithinMs(evidence, 0.999);
  const latency = slowMs === Infinity ? 'some successes over 10 s' : `99.9% of successes within ${slowMs} ms`;
  const observed = `${latency}; ${showShare(period.sum(timeouts), period.sum(attempts))} timed out`;

  // Attempts that hang while the successes are fast would gain nothing from more time.
  const isCrowded = successesWithinMs(evidence, 0.99) > timeoutMs / 2;
  if (isCrowded && period.onMostDays((day) => day.sum(timeouts) > TOLERATED_TIMEOUTS * day.sum(attempts))) {
    const deadlineMs = roomyDeadlineMs(timeoutMs);
    const deadline = (number('deadlineMs') ?? 0) < deadlineMs && { deadlineMs };
    const why = 'Attempts time out on most days, and successes come close to it, so it cuts off working calls.';
    return { verdict: 'too tight', observed, why, change: { timeoutMs: 2 * timeoutMs, ...deadline } };
  }
  const enoughMs = Math.max(MIN_TIMEOUT_MS, 3 * slowMs, successesWithinMs(evidence, 0.9999));
  if (timeoutMs < 5 * enoughMs) return { verdict: 'sound', observed };
  if (period.sum(seen.total('attempts', 'outcome', 'success')) < period.sum(attempts) / 2) {
    return { verdict: 'cannot tell', observed, why: 'Most attempts did not succeed, and may need more time.' };
  }
  const why = `A hang holds each attempt for ${timeoutMs} ms, where ${enoughMs} ms would do.`;
  return { verdict: 'too loose', observed, why, change: { timeoutMs: enoughMs } };
}

function judgeDeadline({ seen, period, number }: Evidence): Judgement {
  const denied = seen.total('retriesDenied', 'reason', 'deadline');
  const timeouts = seen.total('timeouts', 'scope', 'call');
  const observed = `stopped ${showCount(period.sum(timeouts))} calls and ${showCount(period.sum(denied))} retries`;
  const timeoutMs = number('timeoutMs') ?? 0;
  const leavesNoRetry = (number('retry.attempts') ?? 1) > 1 && (number('deadlineMs') ?? 0) <= timeoutMs;
  if (!leavesNoRetry || !period.onMostDays((day) => day.sum(timeouts) + day.sum(denied) >= 10)) {
    return { verdict: 'sound', observed };
  }
  const why = 'It stops calls on most days, and leaves no time to retry an attempt that timed out.';
  return { verdict: 'too tight', observed, why, change: { deadlineMs: roomyDeadlineMs(timeoutMs) } };
}

/** It needs no history: a client's default timeout does not reach the calls that it guards for other libraries. */
export const NO_TIMEOUT: Judgement = {
  verdict: 'too loose',
  observed: 'guarded calls get no timeout',
  why: 'Guarded calls get a timeout only where one is set, so a hang holds them until their library gives up. Set it.',
};

export const TIMEOUT: Rule = { setting: 'timeoutMs', covers: /^timeoutMs$/, minSamples: 5000, judge: judgeTimeout };
export const DEADLINE: Rule = { setting: 'deadlineMs', covers: /^deadlineMs$/, minSamples: 1000, judge: judgeDeadline };

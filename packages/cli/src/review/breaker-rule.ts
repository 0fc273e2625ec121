import { showDuration } from '../format.ts';
import { type Evidence, type Judgement, type Rule, showCount, showShare } from './rule.ts';

const MAX_TIME_TO_OPEN_MS = 300_000;
const FOR_LOW_TRAFFIC = { consecutiveFailures: 5 };
const DEFAULT_RULE = { failureRatio: 0.5, minCalls: 20, windowCalls: 100 };

function judge({ seen, period, number, word }: Evidence): Judgement {
  if (number('breaker.openMs') === undefined) return { verdict: 'off', observed: '' };
  const openings = seen.total('breakerChanges', 'to', 'open');
  const failed = showShare(
    period.sum(seen.total('attempts', 'outcome', 'failure')),
    period.sum(seen.total('attempts')),
  );
  const observed = `opened ${showCount(period.sum(openings))} times; ${failed} of attempts failed`;
  const mode = word('breakerMode');
  if (mode !== 'auto') return { verdict: 'doing nothing', observed, why: `breakerMode holds it ${mode}.` };

  // Each instance has its own breaker, so only its own traffic counts.
  const traffic = seen.total('attemptsOfBusiestInstance');
  const msToMake = (calls: number): number => (calls * period.stepMs) / (period.sum(traffic) / period.steps);
  const failures = number('breaker.consecutiveFailures') ?? number('breaker.failures');
  const ratio = number('breaker.failureRatio') ?? 0;
  const minCalls = failures ?? number('breaker.minCalls') ?? 0;

  if (period.onMostDays((day) => day.sum(openings) > 0)) {
    const fewest = failures ?? Math.ceil(ratio * minCalls);
    if (fewest >= FOR_LOW_TRAFFIC.consecutiveFailures) {
      const why =
        'It opens on most days although its rule is reasonable. Look at the dependency, and at slowCallMs if it is set.';
      return { verdict: 'cannot tell', observed, why };
    }
    const isBusy = msToMake(DEFAULT_RULE.failureRatio * DEFAULT_RULE.windowCalls) <= MAX_TIME_TO_OPEN_MS;
    const why = `It opens on most days with no outage, since ${fewest} failures are enough.`;
    return { verdict: 'too tight', observed, why, change: { breaker: isBusy ? DEFAULT_RULE : FOR_LOW_TRAFFIC } };
  }
  const windowMs = number('breaker.windowMs');
  const mostInWindow = (period.max(traffic) * (windowMs ?? 0)) / period.stepMs;
  if (windowMs !== undefined && mostInWindow < minCalls) {
    const why = `It needs ${minCalls} calls in ${showDuration(windowMs)}, and an instance makes about ${showCount(mostInWindow)} at its busiest.`;
    return { verdict: 'doing nothing', observed, why, change: { breaker: FOR_LOW_TRAFFIC } };
  }
  const callsToOpen = failures ?? Math.max(minCalls, ratio * (number('breaker.windowCalls') ?? 0));
  if (callsToOpen > 2 * FOR_LOW_TRAFFIC.consecutiveFailures && msToMake(callsToOpen) > MAX_TIME_TO_OPEN_MS) {
    const why = `It needs ${showCount(callsToOpen)} failures to open, which takes about ${showDuration(msToMake(callsToOpen))} at this traffic.`;
    return { verdict: 'too loose', observed, why, change: { breaker: FOR_LOW_TRAFFIC } };
  }
  return { verdict: 'sound', observed };
}

export const BREAKER: Rule = { setting: 'breaker', covers: /^breaker(?!\.probes)/, minSamples: 100, judge };

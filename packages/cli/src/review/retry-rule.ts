import { type Evidence, type Judgement, type Rule, showCount, showShare } from './rule.ts';

const MIN_RETRIES = 100;

/** It never switches retries on, since only the code knows what is safe to repeat. */
function judge({ seen, period, number }: Evidence): Judgement {
  const attempts = number('retry.attempts') ?? 1;
  if (attempts === 1) return { verdict: 'off', observed: '' };
  const retries = period.sum(seen.total('retries'));
  const successes = period.sum(seen.total('retrySuccesses'));
  const observed = `${showCount(retries)} retries, of which ${showShare(successes, retries)} succeeded`;
  if (retries < MIN_RETRIES) return { verdict: 'cannot tell', observed, why: 'Too few retries to judge.' };

  if (successes < 0.05 * retries) {
    const why = 'The same calls fail again, so retries add only load and delay. One is enough for a lost connection.';
    return { verdict: 'doing nothing', observed, why, change: attempts > 2 ? { retry: { attempts: 2 } } : undefined };
  }
  const late = period.sum(seen.total('retrySuccesses', 'attempt', 'later'));
  if (attempts > 3 && late < 0.01 * successes) {
    const why = `Attempts after the third saved ${showCount(late)} calls, and multiply the load in an outage.`;
    return { verdict: 'too loose', observed, why, change: { retry: { attempts: 3 } } };
  }
  const failedShare = (retries - successes) / period.sum(seen.total('attempts'));
  if (attempts === 2 && successes > retries / 2 && failedShare > 0.001) {
    const why = 'Retries mostly work, yet over 0.1% of calls still fail. A third attempt would save most of those.';
    return { verdict: 'too tight', observed, why, change: { retry: { attempts: 3 } } };
  }
  return { verdict: 'sound', observed };
}

export const RETRY: Rule = { setting: 'retry', covers: /^retry\./, minSamples: 1000, judge };

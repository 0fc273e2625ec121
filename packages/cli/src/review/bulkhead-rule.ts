import { type Evidence, type Judgement, type Rule, showCount } from './rule.ts';

/** Scrapes miss short bursts, so the peak is no reason to go below the default. */
const DEFAULT_CONCURRENCY = 256;
const MAX_CONCURRENCY = 1_000_000;

function judge({ seen, period, number }: Evidence): Judgement {
  const concurrency = number('bulkhead.concurrency');
  if (concurrency === undefined) return { verdict: 'off', observed: '' };
  const rejections = seen.total('rejections', 'reason', 'bulkhead');
  const peak = Math.round(concurrency * period.max(seen.total('bulkheadShare')));
  const observed = `at most ${showCount(peak)} in flight when scraped; refused ${showCount(period.sum(rejections))}`;
  if (period.onMostDays((day) => day.sum(rejections) > 0)) {
    const why = 'It refuses calls on most days with no outage. If it protects a pool, enlarge the pool too.';
    const bulkhead = { concurrency: Math.min(MAX_CONCURRENCY, 2 * concurrency) };
    return { verdict: 'too tight', observed, why, change: { bulkhead } };
  }
  const enough = Math.max(DEFAULT_CONCURRENCY, 10 * peak);
  if (concurrency < 4 * enough) return { verdict: 'sound', observed };
  const why = `A hang could hold ${showCount(concurrency)} calls on each instance before it refused one.`;
  return { verdict: 'too loose', observed, why, change: { bulkhead: { concurrency: enough } } };
}

export const BULKHEAD: Rule = { setting: 'bulkhead', covers: /^bulkhead\./, minSamples: 1000, judge };

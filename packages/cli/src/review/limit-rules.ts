import type { Values } from '../prometheus/client.ts';
import type { Observations } from './observations.ts';
import { type Evidence, type Judgement, type Rule, showCount, showShare } from './rule.ts';

/** Up to this many clients at the limit may be abusers, and are no reason to raise it. */
const FEW_CLIENTS = 3;
const SEE_WHO = 'muruna top shows who they are.';

type Decisions = 'limitDecisions' | 'concurrencyDecisions';

export function refusalsIn(seen: Observations, measure: Decisions): Values {
  return seen.total(measure, 'decision', 'refused', 'observed');
}

function showRefusals({ seen, period, word }: Evidence, measure: Decisions): string {
  const share = showShare(period.sum(refusalsIn(seen, measure)), period.sum(seen.total(measure)));
  return `${word('mode') === 'observe' ? 'would refuse' : 'refused'} ${share}`;
}

/** Multiplies what clients get, whether a number or a function gives the limit. */
function multiplied({ number }: Evidence, factor: number): object {
  const given = ['limit', 'ceiling', 'burst'].flatMap((setting) => {
    const value = number(setting);
    // `scale` multiplies the burst too.
    const isScaled = setting === 'burst' && number('limit') === undefined;
    return value === undefined || isScaled ? [] : [[setting, Math.ceil(value * factor)]];
  });
  const scale = number('limit') === undefined && { scale: (number('scale') ?? 1) * factor };
  return { ...Object.fromEntries(given), ...scale };
}

function judgeMode({ word }: Evidence, observed: string): Judgement {
  if (word('mode') !== 'observe') return { verdict: 'sound', observed };
  const why = 'It only observes, and on most days it would refuse nobody.';
  return { verdict: 'doing nothing', observed, why, change: { mode: 'enforce' } };
}

function judgeRateLimit(evidence: Evidence): Judgement {
  const { seen, period, number, word } = evidence;
  const usage = (...bands: string[]): Values => seen.total('limitUsage', 'up_to', ...bands);
  const highestBand = ['1', '0.75', '0.5', '0.1'].find((band) => period.sum(usage(band)) > 0) ?? '0.01';
  const used = Number(highestBand);
  const observed = `clients used up to ${showShare(used, 1)} of it; ${showRefusals(evidence, 'limitDecisions')}`;
  const refusals = refusalsIn(seen, 'limitDecisions');

  if (period.onMostDays((day) => day.sum(refusals) > 0)) {
    const quota = Math.min((number('limit') ?? Infinity) * (number('scale') ?? 1), number('ceiling') ?? Infinity);
    const fromFew = FEW_CLIENTS * (quota * (period.stepMs / (number('windowMs') ?? 1) + 1) + (number('burst') ?? 0));
    const nearLimit = usage('1');
    const isCommon = period.onMostDays(
      (day) => day.max(nearLimit) > fromFew && day.sum(nearLimit) > 0.05 * day.sum(seen.total('limitUsage')),
    );
    if (!isCommon) return { verdict: 'cannot tell', observed, why: `It may refuse only a few clients. ${SEE_WHO}` };
    const why = `On most days it refuses requests, and many clients come near it. ${SEE_WHO}`;
    return { verdict: 'too tight', observed, why, change: multiplied(evidence, 2) };
  }
  const isNearlyUnused = used <= 0.1 && (number('limit') ?? Infinity) * used >= 10;
  if (!isNearlyUnused) return judgeMode(evidence, observed);
  if (word('algorithm')?.endsWith('bucket')) {
    const why = 'A bucket stays nearly unused for any client under its rate. muruna top shows the busiest.';
    return { verdict: 'cannot tell', observed, why };
  }
  const why = `One client could send over ${showCount(1 / used)} times what the busiest does before it was refused.`;
  return { verdict: 'too loose', observed, why, change: multiplied(evidence, used === 0.1 ? 0.3 : 0.03) };
}

function judgeConcurrencyLimit(evidence: Evidence): Judgement {
  const observed = showRefusals(evidence, 'concurrencyDecisions');
  const refusals = refusalsIn(evidence.seen, 'concurrencyDecisions');
  if (!evidence.period.onMostDays((day) => day.sum(refusals) > 0)) return judgeMode(evidence, observed);
  return { verdict: 'cannot tell', observed, why: `Some clients reach it on most days. ${SEE_WHO}` };
}

export const RATE_LIMIT: Rule = { setting: 'limit', covers: /./, minSamples: 1000, judge: judgeRateLimit };
export const CONCURRENCY_LIMIT: Rule = { ...RATE_LIMIT, judge: judgeConcurrencyLimit };

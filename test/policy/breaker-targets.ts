import { compare, FAULT_AT_MS, generate, play } from '../overload/scenarios.ts';

const NARROW_WIDTHS = ['item', 'caller', 'endpoint'];
export const MAX_HEALTHY_REFUSED = 0.001;
export const MAX_SENT_IN_OUTAGE = 0.15;

const shareOf = (results, isCounted) => results.filter(isCounted).length / results.length;

/** Under a narrow fault: how many calls it does not cover, and how many of those were lost. */
export async function narrowFault(seed, Breakers) {
  const scenario = generate(seed, { width: NARROW_WIDTHS[seed % NARROW_WIDTHS.length] });
  const results = await compare(scenario, { Breakers });
  const healthy = results.filter(({ isCovered }) => !isCovered);
  return { scenario, healthy: healthy.length, lost: healthy.filter(({ isLost }) => isLost).length };
}

/** When all calls suddenly fail for a minute: the share that was still sent, and how soon the first was refused. */
export async function fullOutage(seed, Breakers, rule) {
  const scenario = generate(seed, { width: 'dependency', shape: 'sudden' });
  const results = await play(scenario, { Breakers, rule });
  const refusedAt = results.flatMap(({ outcome, endedAt }) => (outcome === 'refused' ? endedAt : []));
  const during = results.filter(({ isInFault }) => isInFault);
  return {
    scenario,
    sent: shareOf(during, ({ sent }) => sent > 0),
    firstRefusalMs: Math.min(...refusedAt) - FAULT_AT_MS,
  };
}

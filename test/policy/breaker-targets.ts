import { compare, FAULT_AT_MS, generate, play } from '../overload/scenarios.ts';

const NARROW_WIDTHS = ['item', 'caller', 'endpoint'];
export const MAX_HEALTHY_REFUSED = 0.001;
export const MAX_SENT_IN_OUTAGE = 0.15;

const shareOf = (results, isCounted) => results.filter(isCounted).length / results.length;

/** Under a narrow fault: how many calls it does not cover, and how many of those were lost. */
export async function narrowFault(seed, Breakers, replicas) {
  const scenario = { ...generate(seed, { width: NARROW_WIDTHS[seed % NARROW_WIDTHS.length] }), replicas };
  let leftOut = 0;
  const results = await compare(scenario, { Breakers, onLeftOut: () => leftOut++ });
  const healthy = results.filter(({ isCovered }) => !isCovered);
  return { scenario, healthy: healthy.length, lost: healthy.filter(({ isLost }) => isLost).length, leftOut };
}

/** When all calls suddenly fail for a minute: the share that was still sent, and how soon the first was refused. */
export async function fullOutage(seed, Breakers, rule, replicas) {
  const scenario = { ...generate(seed, { width: 'dependency', shape: 'sudden' }), replicas };
  let leftOut = 0;
  const results = await play(scenario, { Breakers, rule, onLeftOut: () => leftOut++ });
  const refusedAt = results.flatMap(({ outcome, endedAt }) => (outcome === 'refused' ? endedAt : []));
  const during = results.filter(({ isInFault }) => isInFault);
  return {
    scenario,
    leftOut,
    sent: shareOf(during, ({ sent }) => sent > 0),
    firstRefusalMs: Math.min(...refusedAt) - FAULT_AT_MS,
  };
}

/** When some replicas fail: the calls refused, the attempts that failed with Muruna and without, and healthy replicas left out. */
export async function badReplicas(seed, Breakers) {
  const scenario = generate(seed, { width: 'replica' });
  const failuresIn = (results) =>
    results.reduce((sum, { sent, outcome }) => sum + sent - Number(outcome === 'served'), 0);
  let leftOut = 0;
  const onLeftOut = (replica) => (leftOut += Number(!scenario.fault.broken.includes(replica)));
  const results = await play(scenario, { Breakers, onLeftOut });
  const lost = results.filter(({ outcome }) => outcome === 'refused').length;
  return {
    scenario,
    healthy: results.length,
    lost,
    leftOut,
    failures: failuresIn(results),
    bare: failuresIn(await play(scenario)),
  };
}

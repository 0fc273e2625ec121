import { expect, it } from 'vitest';
import { fleetOf } from '../fleet.ts';
import { Triage } from './triage.ts';

function instance(counts = {}, { breaker = 'closed', timeoutMs = 2000, fault = false, ...rest } = {}) {
  const shipping = {
    kind: 'client',
    name: 'shipping',
    settings: { timeoutMs, retry: {}, bulkhead: { queue: 10 }, pace: false, fault },
    breaker: { state: breaker, isForced: false, since: 0, reason: 'started' },
    queued: 0,
    paced: 0,
    lastMinute: { calls: 100, failed: 0, rejected: 0, retries: 0, hedges: 0, timeouts: 0, fallbacks: 0, ...counts },
    ...rest,
  };
  return { dependencies: [shipping], limits: [], sheds: [], queues: [], features: [], traffic: [], policyFile: null };
}

function findings(instances, triage = new Triage(), now = 0) {
  return triage.problems(fleetOf({ now, redis: 'up', instances }), now).map(({ level, title }) => `${level}: ${title}`);
}

it.each([
  [{ failed: 4, retries: 10 }, []],
  [{ failed: 30 }, ['critical: shipping is failing 30% of calls']],
  [{ failed: 30, fallbacks: 30 }, ['warning: Fallbacks are hiding failures of shipping']],
  [{ failed: 30, fallbacks: 10 }, ['critical: shipping is failing 30% of calls']],
  [{ rejected: 20 }, ['critical: 20% of calls to shipping were not sent']],
  [{ retries: 40 }, ['warning: Retries are hiding failures of shipping']],
])('judges 100 calls with %o', (counts, expected) => {
  expect(findings([instance(counts)])).toEqual(expected);
});

it('finds a breaker or a bulkhead that is in trouble on only one instance', () => {
  expect(findings([instance(), instance({}, { breaker: 'open', queued: 10 })])).toEqual([
    'critical: The bulkhead for shipping is full',
    'warning: The breaker for shipping is open on 1 of 2 instances',
  ]);
});

it('offers to force a breaker open only where that would not make things worse', () => {
  const offers = (...report) => {
    const fleet = fleetOf({ now: 0, redis: 'up', instances: [instance(...report)] });
    return new Triage().problems(fleet, 0).flatMap(({ controls }) => controls.map(({ kind }) => kind));
  };
  expect(offers({ failed: 20 })).toEqual(['allControls']);
  expect(offers({ failed: 20, fallbacks: 20 })).toEqual(['forceOpen']);
  expect(offers({ failed: 80, retries: 9 })).toEqual(['stopRetries', 'forceOpen']);
  expect(offers({ failed: 80 }, { fault: { kind: 'reset', ratio: 0.8, latencyMs: 1 } })).toEqual(['endFault']);
});

it('gives a change three seconds to spread before saying that instances disagree', () => {
  const triage = new Triage();
  const instances = [instance(), instance({}, { timeoutMs: 500 })];
  expect(findings(instances, triage, 0)).toEqual([]);
  expect(findings(instances, triage, 4000)).toEqual(['warning: Instances disagree about clients.shipping.timeoutMs']);
  expect(findings([instance(), instance()], triage, 6000)).toEqual([]);
  expect(findings(instances, triage, 8000)).toEqual([]);
});

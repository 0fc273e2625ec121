import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrequentClients } from './frequent-clients.ts';
import { TopClients } from './top-clients.ts';

function setUp() {
  const time = { now: 0 };
  const top = new TopClients({ now: () => time.now });
  const call = (key, isRefused = false, label = undefined) =>
    top.record({ client: { key, digest: key }, limit: 5, label }, isRefused);
  return { time, call, report: () => top.report((_digest, plan) => plan) };
}

test('finds a client that sends 1% of the traffic among a million keys, and labels few of the rest', () => {
  const { time, call, report } = setUp();
  let labelled = 0;
  const label = () => `customer ${labelled++}`;
  for (let index = 0; index < 1_000_000; index++) {
    time.now += 0.25;
    call(`k${index}`, false, label);
    if (index % 99 === 98) call('noisy', false, label);
  }
  const { requests, clients } = report();
  expect(requests).toBe(1_010_101);
  expect(clients[0].client).toBe('key:noisy');
  expect(clients[0].requests).toBeGreaterThan(10_000);
  expect(clients[0].requests).toBeLessThanOrEqual(10_101);
  expect(labelled).toBeLessThan(10_000);
}, 60_000);

test('a count is never too high, falls short by at most 1/512 of the total, and the table stays bounded', () => {
  const runs = fc.array(fc.tuple(fc.nat(20_000), fc.integer({ min: 1, max: 900 }), fc.boolean()), { size: 'medium' });
  fc.assert(
    fc.property(runs, (all) => {
      const table = new FrequentClients();
      const truth = new Map();
      for (const [first, length, isOneClient] of all) {
        for (let step = 0; step < length; step++) {
          const digest = String(isOneClient ? first : first + step);
          table.add(digest, 1);
          truth.set(digest, (truth.get(digest) ?? 0) + 1);
        }
      }
      const counts = new Map([...table.tallies()].map(({ digest, count }) => [digest, count]));
      const errors = [...truth].map(([digest, count]) => count - (counts.get(digest) ?? 0));
      return counts.size <= 1024 && errors.every((error) => error >= 0 && error <= table.total / 512);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: 20 },
  );
});

test('lists a refused client that is not among the busiest, and forgets it after five minutes', () => {
  const { time, call, report } = setUp();
  for (let index = 0; index < 1000; index++) call(`busy${index % 100}`);
  call('203.0.113.7', true);
  time.now = 299_000;
  expect(report().clients.at(-1)).toMatchObject({ client: '203.0.113.7', requests: 1, refused: 1 });
  time.now = 300_000;
  expect(report()).toEqual({ requests: 0, refused: 0, clients: [], now: { requests: 0 } });
});

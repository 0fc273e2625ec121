import { describe, expect, test } from 'vitest';
import { Breakers } from '../../packages/core/src/policy/breakers.ts';
import { replayOf } from '../overload/scenarios.ts';
import { send } from '../support/callers.ts';
import { collect, dbPolicy, fail, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { releasedBreakers } from '../support/released-breakers.ts';
import { badReplicas, fullOutage, MAX_HEALTHY_REFUSED, MAX_SENT_IN_OUTAGE, narrowFault } from './breaker-targets.ts';

const codeOf = (call) => call.catch(({ code, message }) => code ?? message);

describeWith('git')('in a simulated service', () => {
  test.each([1, 2, 3, 6, 10, 17])('a narrow fault spares the healthy calls, with seed %i', async (seed) => {
    const { scenario, lost, healthy } = await narrowFault(seed, Breakers);
    expect(lost / healthy, replayOf(scenario)).toBeLessThanOrEqual(MAX_HEALTHY_REFUSED);
  });

  test.each([1, 2, 14, 33])('a full outage is cut off, no later than in 0.2.0, with seed %i', async (seed) => {
    const { scenario, sent, firstRefusalMs } = await fullOutage(seed, Breakers);
    const released = await fullOutage(seed, await releasedBreakers());
    expect(sent, replayOf(scenario)).toBeLessThanOrEqual(MAX_SENT_IN_OUTAGE);
    expect(firstRefusalMs, replayOf(scenario)).toBeLessThanOrEqual(released.firstRefusalMs);
  });
});

describe('in a simulated service with replicas', () => {
  test.each([1, 2, 3])('bad ones cost few calls, and open no wider breaker, with seed %i', async (seed) => {
    const { scenario, lost, leftOut, failures, bare } = await badReplicas(seed, Breakers);
    expect([lost, leftOut], replayOf(scenario)).toEqual([0, 0]);
    expect(failures, replayOf(scenario)).toBeLessThan(bare / 3);
  });

  test.each([2, 7, 9])('a narrow fault spares the healthy calls and every replica, with seed %i', async (seed) => {
    const { scenario, lost, leftOut } = await narrowFault(seed, Breakers, 3);
    expect([lost, leftOut], replayOf(scenario)).toEqual([0, 0]);
  });

  test.each([4, 36])('a full outage is cut off, and no replica is left out, with seed %i', async (seed) => {
    const { scenario, sent, leftOut } = await fullOutage(seed, Breakers, undefined, 3);
    expect([sent <= MAX_SENT_IN_OUTAGE, leftOut], replayOf(scenario)).toEqual([true, 0]);
  });
});

test('two dead tenants cost a quiet, healthy one nothing', async () => {
  const { db, clock } = dbPolicy();
  const [healthy, dead] = [[], []];
  for (let round = 0; round < 30; round++) {
    for (let call = 0; call < 50; call++) {
      dead.push(await codeOf(db.run(fail, { key: `dead${call % 2}` })));
      await clock.advance(200);
    }
    healthy.push(await codeOf(db.run(() => 'ok', { key: 'healthy' })));
  }
  expect(healthy).toEqual(Array(30).fill('ok'));
  expect(dead.filter((code) => code === 'down').length).toBeLessThan(0.15 * dead.length);
});

describe('one user opens nothing for the others', () => {
  /** Ada sends `paths`, and Bob asks for his page before and after. Gives the last status that Ada got. */
  async function expectBobServed(resilience, call, paths) {
    const dependency = collect(resilience, 'breaker');
    const narrower = collect(resilience, 'endpointBreaker', ({ scope }) => scope);
    const url = await service(resilience, async (req, res) => res.json(await call(req.url)));
    const statuses = [];
    const bob = async () => (await send(`${url}/profile/2`, { from: '127.0.0.2' })).status;
    expect(await bob()).toBe(200);
    for (const path of paths) statuses.push((await send(url + path)).status);
    expect([await bob(), dependency, new Set(narrower)]).toEqual([200, [], new Set(['item'])]);
    return statuses.at(-1);
  }

  const badIds = Array.from({ length: 30 }, (_, id) => `/profile/1${id}`);
  const reloads = Array(5).fill(['/profile/1', '/orders/1', '/cards/1']).flat();

  test.each([
    ['with a record that fails on three endpoints', 502, reloads],
    ['with 30 bad IDs', 500, badIds],
  ])('%s', async (_, status, paths) => {
    const { resilience, shipping, upstream } = await shippingClient();
    upstream.always(({ url }, res) => res.writeHead(url.endsWith('/2') ? 200 : status).end());
    expect(await expectBobServed(resilience, async (path) => (await shipping.get(path)).status, paths)).toBe(503);
  });

  test('with 30 bad inputs to a policy', async () => {
    const { resilience, db } = dbPolicy();
    const run = (path) => db.run(path.endsWith('/2') ? () => 'ok' : fail);
    expect(await expectBobServed(resilience, run, badIds)).toBe(503);
  });
});

test('a retrying policy goes on to a second client, before and after the first one is cut off', async () => {
  const { resilience, shipping, upstream } = await shippingClient({ retry: false });
  const backup = resilience.client({ name: 'backup', baseUrl: (await fakeUpstream()).url });
  const either = resilience.policy({ name: 'either', retry: { baseMs: 0 } });
  const opened = collect(resilience, 'breaker', ({ dependency }) => dependency);
  upstream.always(503);
  for (let call = 0; call < 60; call++)
    expect((await either.run(({ attempt }) => (attempt === 1 ? shipping : backup).get('/'))).status).toBe(200);
  expect([upstream.count, opened.length]).toEqual([20, 1]);
});

test('dead webhooks leave a try for a rare, healthy one at the same origin', async () => {
  const { resilience, upstream, clock } = await shippingClient();
  const hooks = resilience.client({ name: 'hooks', anyOrigin: true, allowAddresses: ['127.0.0.1'] });
  upstream.always(({ url }, res) => res.writeHead(url === '/healthy' ? 200 : 500).end());
  for (let round = 0; round < 3; round++) {
    for (let call = 0; call < 150; call++) {
      await codeOf(hooks.post(`${upstream.url}/dead/${call % 3}`));
      await clock.advance(1000);
    }
    expect((await hooks.post(`${upstream.url}/healthy`)).status).toBe(200);
  }
});

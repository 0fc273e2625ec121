import { expect, onTestFinished, test, vi } from 'vitest';
import { muruna, TOKEN } from '../control/support.ts';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { COMMITS, onRelease } from '../support/releases.ts';
import {
  crowdAdmitted,
  expectOverrideShared,
  expectPaidOnce,
  keysNamed,
  SERVICE,
  startFleet,
  untilConnected,
} from './fleet.ts';

const PAYMENT_SERVICE = new URL('../postgres/payment-service.mjs', import.meta.url);

describeWith('redis-server', 'git')('a fleet on Redis', { timeout: 120_000 }, () => {
  test.each(Object.keys(COMMITS))('that is half %s shares counts, keys and overrides', async (release) => {
    const [{ url }, oldService, env] = [await startRedis(), await onRelease(release, SERVICE), { MURUNA_TOKEN: TOKEN }];
    const fleet = (await Promise.all([startFleet(1, url, env, oldService), startFleet(1, url, env)])).flat();
    await untilConnected(fleet);

    expect(await crowdAdmitted(fleet)).toBe(36);
    await expectPaidOnce(fleet, keysNamed('small', 4));
    await expectPaidOnce(fleet, keysNamed('large', 2), 50_000);
    for (const [one, other] of [fleet, fleet.toReversed()]) {
      await expectOverrideShared(one, other, false);
      await expectOverrideShared(other, one, true);
    }
  });

  test('that is half 0.2.0 lists as missed the instance that ignores an override, and does it no harm', async () => {
    const [{ url }, shop] = [await startRedis(), new URL('../control/shop-service.mjs', import.meta.url)];
    const env = { MURUNA_TOKEN: TOKEN, REDIS: url, UPSTREAM: 'http://127.0.0.1:1' };
    const [old, current] = await Promise.all(
      [await onRelease('0.2.0', shop), shop].map((file) => startService(file, env)),
    );
    onTestFinished(() => Promise.all([old.stop(), current.stop()]));
    const cli = async (at, ...args) => (await muruna(args, { MURUNA_URL: `${at.url}/ops` })).stdout;
    const statuses = (path) => Promise.all([old, current].map(async (one) => (await fetch(one.url + path)).status));
    const instancesAt = async (at) => JSON.parse(await cli(at, 'status', '--json')).instances;
    await Promise.all(['/features', '/ops/readyz'].map(statuses));
    await eventually(async () => expect(await instancesAt(current)).toHaveLength(2));
    const [, { id }] = await instancesAt(current);

    for (const args of [
      ['route', 'off', 'GET /features'],
      ['limit', 'api', '0', '--client', '127.0.0.0/24'],
      ['drain', id],
    ]) {
      expect(await cli(current, ...args)).toContain(`Applied on 1 of 2 instances, and stored in Redis. Missed: ${id}.`);
    }

    expect(await Promise.all(['/features', '/api', '/ops/readyz'].map(statuses))).toEqual([
      [200, 503],
      [200, 429],
      [200, 200],
    ]);
    const { overrides } = JSON.parse(await cli(current, 'status', '--json'));
    expect(overrides).toMatchObject(Array(3).fill({ caveats: [{ kind: 'ignored', instances: [id] }] }));
    expect(await cli(old, 'undo', '--all')).toContain('Applied on all 2');
    expect(await statuses('/features')).toEqual([200, 200]);
  });

  test('that is half 0.2.0 shares lockouts', async () => {
    const [{ url }, oldService] = [await startRedis(), await onRelease('0.2.0', SERVICE)];
    const env = { MURUNA_TOKEN: TOKEN, LOCKS: 'on' };
    const fleet = (await Promise.all([startFleet(1, url, env, oldService), startFleet(1, url, env)])).flat();
    await untilConnected(fleet);

    for (const [user, [one, other]] of [fleet, fleet.toReversed()].entries()) {
      const waitAt = async (service) =>
        Number((await fetch(`${service.url}/locks`, { headers: { 'x-user': `u${user}` } })).headers.get('retry-after'));
      expect([await waitAt(one), await waitAt(one)]).toEqual([0, 9000]);
      await vi.waitFor(async () => expect(await waitAt(other)).toBeLessThan(9000), { timeout: 5000, interval: 600 });
      expect(await waitAt(other)).toBeGreaterThan(8900);
    }
  });
});

describeWith('postgres', 'git')('a fleet on PostgreSQL', { timeout: 120_000 }, () => {
  test('that is half 0.2.0 shares keys, and final failures', async () => {
    const server = await startPostgres();
    await server.call('create table charges (id serial, order_id int)');
    const services = [await onRelease('0.2.0', PAYMENT_SERVICE), PAYMENT_SERVICE];
    const [old, current] = await Promise.all(services.map((file) => startService(file, { DATABASE_URL: server.url })));
    onTestFinished(() => Promise.all([old.stop(), current.stop()]).then(server.stop));
    async function pay({ url }, order, rest) {
      const headers = { 'content-type': 'application/json', 'idempotency-key': `order-${order}` };
      const reply = await fetch(`${url}/charges`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ order, ...rest }),
      });
      return { status: reply.status, body: await reply.json() };
    }

    for (const [order, [one, other]] of [
      [old, current],
      [current, old],
    ].entries()) {
      const paid = await pay(one, order, { bank: 'works' });
      expect([paid.status, await pay(other, order, { bank: 'works' })]).toEqual([201, paid]);
      expect((await pay(other, order)).status).toBe(422);
      const racing = await Promise.all([one, other].map((service) => pay(service, order + 2, { workMs: 200 })));
      expect(racing.map(({ status }) => status)).toContain(201);
    }

    expect((await pay(current, 4, { bank: 'fails' })).status).toBe(502);
    await eventually(async () =>
      expect((await pay(old, 4, { bank: 'fails' })).body.detail).toMatch(/its reply was never finished.*final/),
    );
    expect(old.output).not.toContain('charged 4');
    const charges = await server.call('select order_id from charges order by 1');
    expect(charges.map(({ order_id }) => order_id)).toEqual([0, 1, 2, 3]);
  });
});

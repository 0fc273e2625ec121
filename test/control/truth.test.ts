import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { cable } from './cable.ts';
import { controlled, startShop, startShops } from './support.ts';

/** Node.js options for a process whose wall clock is wrong. */
const skewed = (ms) => ['--import', `data:text/javascript,const now = Date.now; Date.now = () => now() + ${ms};`];

const overridesOf = async (shop) => (await shop.status()).overrides;

describeWith('redis-server')('the later change wins', () => {
  test('across an outage, on clocks that disagree, when it is an undo or seems to change nothing', async () => {
    const redis = await startRedis();
    const a = await startShop({ REDIS: redis.url }, skewed(-40_000));
    const b = await startShop({ REDIS: redis.url }, skewed(40_000));
    await redis.kill();

    await a.run('limit api 5');
    await b.run('limit api 5');
    await a.run('undo');
    await b.run('feature off suggestions');
    expect(await a.run('feature on suggestions')).toMatch(
      /Nothing to change on this instance.*\nshop: .*Redis is unavailable/,
    );
    await b.run('retries off shipping');
    await a.run('retries on shipping');
    await b.run('set clients.shipping.timeoutMs=100');
    await a.run('set clients.shipping.timeoutMs=200');
    await redis.start();

    for (const shop of [b, a]) {
      await eventually(async () => {
        const { instances, overrides } = await shop.status();
        expect([instances.length, overrides]).toMatchObject([2, [{ path: 'clients.shipping.timeoutMs', value: 200 }]]);
      });
    }
    expect(await b.suggests()).toBe(true);
    const sets = (await a.api('audit')).body.entries.filter(({ action }) => action === 'set');
    expect(sets).toHaveLength(6);
  });

  test('when it undoes all, over an instance that is cut off and is named as not reached after 8 s', async () => {
    const redis = await startRedis();
    const link = await cable(redis);
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: link.url });
    const [{ id }] = (await b.status()).instances;
    link.cut();
    expect((await b.set({ 'features.suggestions.enabled': false })).body.reach.pending).toHaveLength(1);
    await eventually(async () => expect((await a.status()).absent).toMatchObject([{ id, state: 'silent' }]));

    const { service, reach } = (await a.change({ command: 'undo', all: true })).body;

    expect([service, reach.pending, reach.silentMs[id] > 8000]).toEqual(['shop', [id], true]);
    expect(reach.summary).toContain(
      `Applied on 1 of 2 instances, and stored in Redis. Not confirmed by: ${id} (silent`,
    );
    link.mend();
    await eventually(async () => expect(await b.suggests()).toBe(true));
    expect(await overridesOf(a)).toEqual([]);
  });
});

describeWith('redis-server')('a count is cleared', () => {
  test('while Redis is down, and in Redis and on the others once it is back', async () => {
    const redis = await startRedis();
    const link = await cable(redis);
    const [a, b] = await startShops({ REDIS: link.url }, { REDIS: redis.url });
    await a.run('limit api 1');
    await b.get('/api?user=ann');
    link.cut();

    expect(await a.run('count api ann --clear')).toMatch(/count \(unknown\) -> 0\.\nshop: .*this instance only/);

    expect((await b.get('/api?user=ann')).status).toBe(429);
    link.mend();
    await eventually(async () => expect((await b.get('/api?user=ann')).status).toBe(200));
  });

  test('for a limit that only another instance has, and the audit trail says whose without the key', async () => {
    const redis = await startRedis();
    const shop = await startShop({ REDIS: redis.url });
    const worker = await controlled({ service: 'shop', redis: redis.url, clock: undefined });
    await shop.run('limit api 1 --for 15m');
    await shop.get('/api?user=sk_live_secret');
    await shop.get('/api');
    await eventually(async () => expect((await worker.status()).instances).toHaveLength(2));

    expect(await worker.run('count api sk_live_secret --clear')).toContain('Applied on all 2 instances');
    await worker.run('count api 127.0.0.1 --clear');

    expect([(await shop.get('/api?user=sk_live_secret')).status, (await shop.get('/api')).status]).toEqual([200, 200]);
    expect(await shop.run('audit')).toMatch(/127\.0\.0\.1: .*key:[\w-]{12}: .*100 -> 1 for 15m/s);
    expect(String(await redis.call('LRANGE', 'muruna:v1:shop:{control}:audit', 0, -1))).not.toContain('sk_live');
    expect((await worker.cli('count', 'api', 'ann')).stderr).toContain('Only an instance that has the limit');
    expect((await worker.cli('count', 'apo', 'ann', '--clear')).stderr).toContain('There is no limit called "apo"');
  });
});

test('a timeout raised past the deadline is said to be held down, until the deadline is raised', async () => {
  const { resilience, run, set, status } = await controlled();
  resilience.policy({ name: 'db', timeoutMs: 100, deadlineMs: 500 });
  const note = 'policies.db.timeoutMs is held to 500 by deadlineMs';

  expect(await run('set policies.db.timeoutMs=2000')).toContain(note);

  expect(await run('status')).toContain(note);
  expect((await status()).overrides[0].caveats).toMatchObject([{ kind: 'capped', inForce: 500 }]);
  await set({ 'policies.db.deadlineMs': 3000 });
  expect((await status()).overrides.flatMap(({ caveats }) => caveats)).toEqual([]);
});

test('an override that has stopped making sense is said to be ignored', async () => {
  const { resilience, change, set, status } = await controlled();
  resilience.policy({ name: 'db' });
  const { changes } = (await set({ 'policies.db.pace.limit': 5, 'policies.db.pace.windowMs': 1000 })).body;
  expect(changes.flatMap(({ caveats }) => caveats)).toEqual([]);

  await change({ command: 'undo', id: 'policies.db.pace.windowMs' });

  expect((await status()).overrides).toMatchObject([{ value: 5, caveats: [{ kind: 'ignored', inForce: null }] }]);
});

test('a change says whose override it replaces, and it and the list say what undo will bring', async () => {
  const { resilience, run, set, status } = await controlled();
  resilience.rateLimit({ name: 'api', limit: 100 });
  await set({ 'limits.api.limit': 20 }, { who: 'kim', reason: 'scraper' });

  const printed = await run('limit api 50');

  expect(printed).toMatch(/20 -> 50\n {2}Replaces override \w{8}, set by kim at \S+ \(scraper\)\./);
  expect(printed).toMatch(/After undo or expiry: 100\ntest: Applied/);
  expect((await status()).overrides).toMatchObject([{ value: 50, previous: 20, undoTo: 100 }]);
});

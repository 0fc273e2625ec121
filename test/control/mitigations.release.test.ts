import { beforeAll, expect, test } from 'vitest';
import { fakeUpstream } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { startShops } from './support.ts';

describeWith('redis-server')('a command sent to one of two processes', () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });

  async function twoShops(secondEnv = {}) {
    await redis.call('FLUSHALL');
    const upstream = await fakeUpstream();
    const env = { REDIS: redis.url, UPSTREAM: upstream.url };
    const [a, b] = await startShops(env, { ...env, ...secondEnv });
    /** How many calls one quote from each process sends upstream. */
    async function callsFromBoth() {
      const before = upstream.count;
      for (const shop of [a, b]) await shop.get('/quote');
      return upstream.count - before;
    }
    return { a, b, upstream, callsFromBoth };
  }

  test('lowers a limit, keeps its counts, tells the truth in the headers, and can be undone as it says', async () => {
    const { a, b } = await twoShops();
    for (const shop of [a, b, a]) await shop.get('/api?user=ann');

    const printed = await a.run('limit api 4 --for 15m');

    expect(printed).toMatch(
      /^limits.api.limit: 100 -> 4\n {2}Expires in 1[45]m.*\n.*\n.*: 100\nshop: Applied on all 2 instances.\n$/,
    );
    const { headers } = await b.get('/api?user=ann');
    expect(headers.get('ratelimit-policy')).toMatch(/q=4; ?w=600/);
    expect(headers.get('ratelimit')).toMatch(/r=0;/);
    expect((await a.get('/api?user=ann')).status).toBe(429);

    expect(await b.run(/Undo: muruna (.*)/.exec(printed)[1])).toContain('limits.api.limit: 4 -> 100');
    expect((await a.get('/api?user=ann')).headers.get('ratelimit')).toMatch(/r=95;/);
  });

  test("looks up and clears one client's count, and keeps the client out of the audit trail", async () => {
    const { a, b } = await twoShops();
    for (const user of ['ann', 'ann', 'bob']) await b.get(`/api?user=${user}`);

    expect(await a.run('count api ann')).toMatch(/^api: 2 used, 98 left, all free in/);
    expect(await a.run('count api ann --clear')).toBe(
      "api: this client's count 2 -> 0.\nshop: Applied on all 2 instances.\n",
    );

    expect((await b.get('/api?user=ann')).headers.get('ratelimit')).toMatch(/r=99;/);
    expect(JSON.parse(await b.run('count api bob --json'))).toMatchObject({ used: 1, isCleared: false });
    const { entries } = (await b.api('audit')).body;
    expect(entries).toMatchObject([{ action: 'clear', path: 'limits.api', previous: 2 }]);
    expect(JSON.stringify(entries)).not.toContain('"ann"');
  });

  test('stops and resumes retries', async () => {
    const { a, b, upstream, callsFromBoth } = await twoShops();
    upstream.always(503);
    expect(await callsFromBoth()).toBe(6);

    await a.run('retries off shipping');
    expect(await callsFromBoth()).toBe(2);

    await b.run('retries on shipping');
    expect(await callsFromBoth()).toBe(6);
    expect((await a.status()).overrides).toEqual([]);
  });

  test('forces a breaker open, then closed, then gives it back to its rule', async () => {
    const { a, b, upstream, callsFromBoth } = await twoShops();

    await a.run('breaker open shipping');
    expect(await callsFromBoth()).toBe(0);
    expect((await b.get('/quote')).status).toBe(503);

    upstream.always(503);
    await a.run('breaker close shipping');
    for (let round = 0; round < 5; round++) expect(await callsFromBoth()).toBe(6);

    await b.run('breaker auto shipping');
    for (let round = 0; round < 4; round++) await callsFromBoth();
    expect(await callsFromBoth()).toBe(0);
  });

  test('switches off a feature and a background job', async () => {
    const { a, b } = await twoShops();
    const job = async () => (await b.get('/features')).body.job;

    await a.run('feature off suggestions');
    await a.run('feature off reports');

    expect([await a.suggests(), await b.suggests()]).toEqual([false, false]);
    const stopped = await job();
    await eventually(async () => expect((await job()).ticks).toBeGreaterThan(stopped.ticks + 3));
    expect((await job()).runs).toBe(stopped.runs);

    await a.run('feature on reports');
    await eventually(async () => expect((await job()).runs).toBeGreaterThan(stopped.runs));
  });

  test('serves cached replies in place of a dependency', async () => {
    const { a, b, upstream, callsFromBoth } = await twoShops();
    upstream.always({ json: { price: 7 } });
    await a.run('set clients.shipping.staleIfErrorMs=600000');
    await callsFromBoth();

    await a.run('breaker open shipping');

    expect((await b.get('/quote')).body).toEqual({ data: { price: 7 }, degraded: true });
    expect(upstream.count).toBe(2);
  });

  test('changes several settings at once, of a client and of a shed, and undoes them all', async () => {
    const { a, b, upstream } = await twoShops();
    upstream.always('stall');

    await a.run('set clients.shipping.timeoutMs=50 clients.shipping.retry=off sheds.front.minPriority=normal');

    expect((await b.get('/quote')).status).toBe(504);
    expect((await b.get('/work?priority=low')).status).toBe(503);
    expect((await b.get('/work?priority=normal')).status).toBe(200);
    expect(JSON.parse(await b.run('undo --all --json')).changes).toHaveLength(3);
    expect((await a.get('/work?priority=low')).status).toBe(200);
  });

  test('injects a fault only where the code allows it, and says so', async () => {
    const { a, b } = await twoShops({ FAULTS: 'no' });

    expect(await a.run('fault error shipping --status 500')).toMatch(/faults are not allowed.*on: \S+\.$/m);

    expect([(await a.get('/quote')).status, (await b.get('/quote')).status]).toEqual([502, 200]);
    expect(await b.cli('fault', 'reset', 'shipping')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('allowFaults'),
    });
    await b.run('fault off shipping');
    expect((await a.get('/quote')).status).toBe(200);
  });

  test('expires everywhere, and is audited once with who and why', async () => {
    const { a, b } = await twoShops();

    await a.run('feature off suggestions --for 2s --reason', 'too slow');

    for (const shop of [a, b]) await shop.waitFor(/override expire/);
    expect([await a.suggests(), await b.suggests()]).toEqual([true, true]);
    const lines = (await b.run('audit')).trim().split('\n');
    expect(lines).toHaveLength(3);
    expect(lines[1]).toMatch(/expire .*features.suggestions.enabled +was false/);
    expect(lines[2]).toMatch(/set .*true -> false for 2s +sam@\S+ +too slow$/);
    expect(await redis.call('LLEN', 'muruna:v1:shop:{control}:audit')).toBe(2);
  });

  test('shows the verdict, the breakers, limits, queues and features, and the overrides', async () => {
    const { a, b } = await twoShops();
    await a.run('breaker open shipping --reason', 'shipping is down');

    const printed = await b.run('status');

    expect(printed).toMatch(
      /^shop: 1 problem needs attention.*muruna breaker auto clients.shipping\n.*2 instances, Redis is up/s,
    );
    for (const row of [
      /shipping +open +[\dms ]+ ago +forced open/g,
      /api +100 \/ 10m +sliding-window/g,
      /front +enforce +every priority +0 +\d+ +0/g,
      /emails +application +7 +50/g,
      /suggestions +on/g,
    ]) {
      expect(printed.match(row), printed).toHaveLength(1);
    }
    expect(printed).toMatch(/clients.shipping.breakerMode +open +auto +(1h|59m \d+s) +sam@\S+ +shipping is down/);
  });

  test('controls what only the other process has, as carefully as its own', async () => {
    const { a } = await twoShops({ WORKER: 'yes' });
    const off = { command: 'feature', name: 'exports', enabled: false };
    await a.change(off);
    await a.change(off);
    expect((await a.status()).instances[1].features).toContainEqual({ name: 'exports', settings: { enabled: false } });

    expect(await a.run('feature on exports')).toMatch(/false -> true\n.*is undone/);

    const halfAPace = await a.set({ 'policies.warehouse.pace.limit': 5 });
    expect(halfAPace.body.detail).toContain('pace needs both limit and windowMs');
    expect((await a.status()).overrides).toEqual([]);
  });
});

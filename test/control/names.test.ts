import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { controlled, startShops } from './support.ts';

async function limited(options) {
  const parts = await controlled(options);
  const app = express().use(parts.resilience.rateLimit({ name: 'api', limit: 5 }), (_req, res) => res.end());
  const url = await serve(app);
  return { ...parts, call: async () => (await fetch(url)).status };
}

test('a client that nobody has seen is blocked, and the command says so, with the nearest name', async () => {
  const { run, call } = await limited();
  await call();
  expect(await run('limit api 0 --client 127.0.0.7')).toContain(
    '"127.0.0.7" has not been seen among the busiest clients of api. Did you mean 127.0.0.1?',
  );
  expect(await run('set limits.api.perClient.sk_live_typo=0')).toMatch(/"key:[\w-]{12}" has not been seen/);
  for (const seen of ['127.0.0.1', '127.0.0.0/24'])
    expect(await run('limit api 9 --client', seen)).not.toContain('seen');
});

test("clearing a blocked client's count says that it is still blocked, and gives the command that unblocks it", async () => {
  const { run, call } = await limited();
  await call();
  await run('limit api 0 --client 127.0.0.0/24');
  const [, command] = /still blocked.*: muruna (.*)/.exec(await run('count api 127.0.0.1 --clear'));
  expect(await call()).toBe(429);
  await run(command);
  expect(await call()).toBe(200);
});

test("a policy's key that is forced stays out of events and the audit trail, and a mistyped one is pointed out", async () => {
  const { resilience, run, api, change } = await controlled();
  const events = [];
  resilience.on('override', (event) => events.push(event));
  const mail = resilience.policy({ name: 'mail' });
  const send = () => mail.run(() => 'sent', { key: 'ann@example.com' });
  await send();

  await run('breaker open mail --endpoint ann@example.com');

  await expect(send()).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });
  const { body } = await change({
    command: 'set',
    settings: { 'policies.mail.endpointModes': { 'anne@example.com': 'open' } },
  });
  expect(body.unseen).toEqual([expect.stringContaining('Did you mean ann@example.com?')]);
  await run('undo --all');
  const { entries } = (await api('audit')).body;
  expect([events.length, entries.length]).toEqual([4, 4]);
  expect(JSON.stringify([events, entries])).not.toContain('example.com');
});

describeWith('redis-server')('in a fleet', () => {
  test('a name that only another instance has seen is known', async () => {
    const [redis, upstream] = await Promise.all([startRedis(), fakeUpstream()]);
    const env = { REDIS: redis.url, UPSTREAM: upstream.url };
    const [a, b] = await startShops(env, env);
    await Promise.all([b.get('/quote'), b.get('/api?user=ann')]);
    expect(await a.run('limit api 0 --client ann')).not.toContain('seen');
    expect(await a.run('breaker open shipping --endpoint', 'GET /')).not.toContain('seen');
  });

  test('of two changes at once, only one is left, and its rival is told or is named as replaced', async () => {
    const redis = await startRedis();
    const shops = await startShops({ REDIS: redis.url }, { REDIS: redis.url });
    const ask = (shop, index) => shop.change({ command: 'limit', name: 'api', limit: index + 1, who: `user ${index}` });
    let losses = 0;
    for (let round = 0; round < 4; round++) {
      const results = (await Promise.all(shops.map(ask))).map(({ body }) => body);
      const [{ id, who }] = (await shops[0].status()).overrides;
      const [winner, loser] = results[0].changes[0].id === id ? results : results.toReversed();
      expect(winner.changes[0].lostTo).toBeUndefined();
      if (loser.changes[0].lostTo === undefined) expect(winner.changes[0].replaces.id).toBe(loser.changes[0].id);
      else if (++losses) expect(loser.reach.summary).toMatch(new RegExp(`^${who} set .* Yours does not apply`));
    }
    expect(losses).toBeGreaterThan(0);
  });

  test('an instance that ignores an override is listed as missed', async () => {
    const redis = await startRedis();
    const [a, b] = await startShops({ REDIS: redis.url }, { REDIS: redis.url, FAULTS: 'no' });
    const [{ id }] = (await b.status()).instances;
    const { reach } = (await a.change({ command: 'fault', name: 'shipping', fault: { kind: 'error' } })).body;
    expect(reach).toMatchObject({ pending: [id], summary: expect.stringMatching(/^Applied on 1 of 2 .* Missed: /) });
  });
});

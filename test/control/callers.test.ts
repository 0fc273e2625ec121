import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { expect, test } from 'vitest';
import { metric, serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { controlled, muruna, READ_TOKEN } from './support.ts';

const SECRET = 'sk_live_51Hx';
const BY_PLAN = { limit: (req) => (req.query.key?.startsWith('pro') ? 10_000 : 100) };

/** A limit called `api`, by `?key=` or else by address. */
async function limited(options, instanceOptions = {}, kind = 'rateLimit') {
  const made = await controlled(instanceOptions);
  const limit = made.resilience[kind]({ name: 'api', keyGenerator: (req) => req.query.key, ...options });
  const app = express().set('trust proxy', 1);
  const url = await serve(app.use(limit, (req, res) => res.json(req.rateLimit?.limit)));
  const get = (who) =>
    /^[\d.]+$|::/.test(who) ? fetch(url, { headers: { 'x-forwarded-for': who } }) : fetch(`${url}?key=${who}`);
  async function served(who, times = 1) {
    let count = 0;
    for (let turn = 0; turn < times; turn++) count += Number((await get(who)).ok);
    return count;
  }
  return {
    ...made,
    limit,
    served,
    quotaOf: async (who) => (await get(who)).json(),
    order: (fields) => made.change({ command: 'limit', name: 'api', ...fields }),
    scale: (scale) => made.change({ command: 'scale', name: 'api', scale }),
    top: async () => (await made.api('top', { limit: 'api' }, READ_TOKEN)).body,
    count: async (client) => (await made.api('counts', { limit: 'api', client })).body,
  };
}

function policyFile(text) {
  const file = join(scratchFolder(), 'policy.yaml');
  writeFileSync(file, text);
  return file;
}

test('top names the address that floods a limit, and only that address is stopped, until the block expires', async () => {
  const { run, served, clock, resilience } = await limited({ limit: 3 });
  await served('203.0.113.7', 12);
  await served('198.51.100.1');

  const printed = await run('top api');
  expect(printed).toContain('One client, 203.0.113.7, got 100% of the refusals.');
  expect(printed).toMatch(/BUSIEST.*\n +203\.0\.113\.7 +12 +92\.3% +9 +3\n +198\.51\.100\.1 +1 /);

  expect(await run('limit api 0 --client 203.0.113.7 --for 5m')).toContain('perClient.203.0.113.7: (unset) -> 0');
  await clock.advance(120_000);
  expect([await served('203.0.113.7'), await served('198.51.100.1')]).toEqual([0, 1]);
  expect(await run('count api 203.0.113.7')).toContain('203.0.113.7 is blocked');
  expect(await resilience.registry.metrics()).not.toContain('203.0.113.7');
  await clock.advance(180_000);
  expect(await served('203.0.113.7')).toBe(1);
});

test('top tells a few clients and many from one', async () => {
  const { limit, top } = await limited({ limit: 1 });
  expect((await top()).spread).toEqual({ requests: 'none', refused: 'none' });
  for (let index = 0; index < 50; index++) await limit.consume(`user${index}`);
  for (let index = 0; index < 9; index++) await limit.consume(`user${index % 3}`);
  expect(await top()).toMatchObject({ requests: 59, refused: 9, spread: { requests: 'many', refused: 'few' } });
});

test('a key is shown only by its label and handle, however it is given', async () => {
  const shop = await limited({ limit: 5, label: () => 'Acme' });
  const events = [];
  shop.resilience.on('override', (event) => events.push(event));
  await shop.served(SECRET);
  const top = await shop.top();
  const [{ client, label }] = top.busiest;
  expect([client, label]).toEqual([expect.stringMatching(/^key:[\w-]{12}$/), 'Acme']);

  const path = `limits.api.perClient.${SECRET}`;
  const replies = [await shop.order({ limit: 0, client })];
  expect([await shop.served(SECRET), await shop.served('other')]).toEqual([0, 1]);
  replies.push(await shop.order({ limit: 50, client: SECRET }));
  expect(await shop.quotaOf(SECRET)).toBe(50);
  expect((await shop.status()).overrides).toMatchObject([{ path: `limits.api.perClient.${client}`, value: 50 }]);
  replies.push(await shop.set({ [path]: 7 }), await shop.set({ [path]: 'many' }), await shop.count(SECRET));
  replies.push(await shop.change({ command: 'undo', id: path }), await shop.change({ command: 'undo', id: path }));
  expect(await shop.quotaOf(SECRET)).toBe(5);
  replies.push(await shop.set({ 'limits.api.perClient': { [SECRET]: 9 } }));
  expect(await shop.quotaOf(SECRET)).toBe(9);
  expect((await shop.api('counts', { limit: 'api', client, clear: true })).body.used).toBe(4);
  expect((await shop.count(client)).used).toBe(0);

  expect(JSON.stringify([top, replies, events, await shop.status(), await shop.api('audit')])).not.toContain(SECRET);
});

test('a label or an empty client is refused, since it would name nobody', async () => {
  const { served, order } = await limited({ limit: 5, label: () => 'Acme' });
  await served(SECRET);
  expect((await order({ limit: 0, client: 'Acme' })).body.detail).toMatch(/is a label.*key:/);
  expect((await order({ limit: 0, client: '' })).status).toBe(400);
});

test('a label that throws harms no request', async () => {
  const { served, top } = await limited({ limit: 5, label: (req) => req.user.name });
  expect(await served('ann')).toBe(1);
  expect((await top()).busiest).toMatchObject([{ label: null, requests: 1 }]);
});

test('the policy file blocks an IPv6 client and lifts a key, and no message repeats the key', async () => {
  const file = policyFile(`limits:\n  api:\n    perClient:\n      2001:db8::1: 0\n      ${SECRET}: 50\n`);
  const { served, quotaOf, status } = await limited({ limit: 5 }, { policyFile: file });
  expect([await served('2001:db8::2'), await quotaOf(SECRET), await quotaOf('2001:db9::1')]).toEqual([0, 50, 5]);
  const bad = [`${SECRET}: lots`, `${SECRET}: 1, ${SECRET}: 2`];
  const files = [file, ...bad.map((text) => policyFile(`limits: { api: { perClient: { ${text} } } }`))];
  const checks = await Promise.all(files.map((one) => muruna(['check', one])));
  expect(checks.map(({ code }) => code)).toEqual([0, 1, 1]);
  expect(JSON.stringify([checks, await status()])).not.toContain(SECRET);
});

test('on plans a number is a ceiling and a percentage scales each, while set replaces them', async () => {
  const { run, set, order, change, quotaOf, status } = await limited(BY_PLAN);
  const quotas = async () => [await quotaOf('free'), await quotaOf('pro')];
  await run('limit api 5000');
  expect(await quotas()).toEqual([100, 5000]);
  await change({ command: 'undo', id: 'limits.api.limit' });
  await run('limit api 50%');
  expect(await quotas()).toEqual([50, 5000]);
  await change({ command: 'undo', all: true });
  await set({ 'limits.api.limit': 300 });
  expect(await quotas()).toEqual([300, 300]);
  await order({ limit: 5000 });
  expect(await quotas()).toEqual([100, 5000]);
  expect((await status()).overrides).toMatchObject([{ path: 'limits.api.ceiling', caveats: [] }]);
});

test('a percentage never rounds down to nothing, shows in the metric, and gives way to a number', async () => {
  const { scale, order, quotaOf, resilience } = await limited({ limit: 5 });
  await scale(0.1);
  expect([await quotaOf('ann'), await metric(resilience, 'muruna_limit_quota', { limit: 'api' })]).toEqual([1, 1]);
  await order({ limit: 4 });
  expect(await quotaOf('bob')).toBe(4);
});

test('a change that will not work as given says so', async () => {
  const { order } = await limited({ limit: 100, ceiling: 50, mode: 'observe' });
  expect((await order({ limit: 80 })).body.reach.summary).toContain('is held to 50');
  expect((await order({ limit: 0, client: 'ann' })).body.reach.summary).toContain('refuses nothing');
});

test.each([
  ['a lower limit', {}, (shop) => shop.order({ limit: 2 }), 1],
  ['a percentage', {}, (shop) => shop.scale(0.5), 10],
  ["the client's own limit", {}, (shop) => shop.order({ limit: 15, client: 'ann' }), 5],
  ['a ceiling', { limit: () => 60 }, (shop) => shop.order({ limit: 6 }), 2],
  ['a lower limit, but still holds one request', { cost: 5 }, (shop) => shop.order({ limit: 6 }), 1],
  ['nothing when it is overridden too', {}, (shop) => shop.set({ 'limits.api.limit': 2, 'limits.api.burst': 4 }), 4],
])("a token bucket's burst scales with %s", async (_name, options, act, expected) => {
  const shop = await limited({ algorithm: 'token-bucket', limit: 60, burst: 20, ...options });
  await act(shop);
  expect(await shop.served('ann', 12)).toBe(expected);
});

test("a look-up uses the client's own plan, and shows its lockout", async () => {
  const limit = (req) => ({ ann: 2, pro: 1_000_000, banned: 0 })[req.query.key];
  const { served, count, clock, run } = await limited({ algorithm: 'token-bucket', limit, blockMs: 600_000 });
  await served('ann', 3);
  await clock.advance(15_000);
  for (const last of ['pro', 'banned']) {
    await served(last);
    expect(await count('ann')).toMatchObject({ used: 1.5, quota: 2, remaining: 0, lockedOutMs: 585_000 });
  }
  expect(await run('count api ann')).toMatch(/1\.5 used, 0 left.*has a limit of 2.*locked out for 9m 45s/s);
  expect(await count('stranger')).toMatchObject({ used: 0, quota: null, remaining: null });
});

test('a concurrency limit lists and blocks its clients too', async () => {
  const { served, order, top } = await limited({ limit: 2 }, {}, 'concurrencyLimit');
  await order({ limit: 0, client: '203.0.113.7' });
  expect([await served('203.0.113.7'), await served('ann')]).toEqual([0, 1]);
  expect(await top()).toMatchObject({
    path: 'concurrencyLimits.api',
    mostRefused: [{ client: '203.0.113.7', refused: 1, quota: 0 }],
  });
});

test.each([
  ['203.0.113.0/24', '203.0.113.7', '203.0.114.7'],
  ['203.0.113.7/32', '203.0.113.7', '203.0.113.8'],
  ['203.0.113.7:4711', '203.0.113.7', '203.0.113.8'],
  ['::ffff:cb00:7107', '203.0.113.7', '203.0.113.8'],
  ['2001:db8:0:101::/64', '2001:db8:0:101::9', '2001:db8:0:200::9'],
  ['[2001:DB8:0:101::9]:443', '2001:db8:0:101::9', '2001:db8:0:200::9'],
  ['2001:db8::/32', '2001:db8:5::9', '2001:db9::9'],
  ['::/0', '2001:db8:5::9', '203.0.113.7'],
])('blocking %s, by command or by policy file, refuses %s and not %s', async (client, inside, outside) => {
  const file = policyFile(`limits: { api: { perClient: { "${client}": 0 } } }`);
  for (const kind of ['rateLimit', 'concurrencyLimit']) {
    const { order, served } = await limited({ limit: 9 }, {}, kind);
    expect((await order({ limit: 0, client })).body.changes[0].caveats).toEqual([]);
    expect([await served(inside), await served(outside)]).toEqual([0, 1]);
  }
  const { served, count } = await limited({ limit: 9, ipv6Subnet: () => 56 }, { policyFile: file });
  expect([await served(inside), await served(outside)]).toEqual([0, 1]);
  expect([(await count(client)).quota, (await count(inside)).quota]).toEqual([0, 0]);
});

test.each([
  ['203.0.113.7', ['203.0.113.7/32', '203.0.113.7:80', '::ffff:203.0.113.7']],
  ['2001:db8:0:101::9', ['2001:db8:0:101::/64', '2001:DB8:0:100::/56', '[2001:db8:0:1ff::1]:80']],
])('every spelling of %s finds its count, and clears it', async (address, spellings) => {
  const { served, count, api } = await limited({ limit: 9 });
  for (const client of spellings) {
    await served(address, 2);
    expect((await count(client)).used).toBe(2);
    await api('counts', { limit: 'api', client, clear: true });
  }
});

test("the narrowest subnet's limit holds, for each client apart, and for keys that are addresses", async () => {
  const keyGenerator = (req) => req.query.key && `::ffff:203.0.113.${req.query.key.length}`;
  const perClient = { '203.0.113.7': 3, '203.0.0.0/16': 1, '203.0.113.0/24': 2 };
  const { served, top, count } = await limited({ limit: 9, perClient, keyGenerator });
  const callers = ['203.0.113.7', '203.0.113.8', '203.0.113.9', '203.0.1.1', 'a'];
  expect(await Promise.all(callers.map((caller) => served(caller, 4)))).toEqual([3, 2, 2, 1, 2]);
  expect((await top()).busiest.find(({ client }) => client === '203.0.113.8').quota).toBe(2);
  expect((await count('203.0.113.1')).used).toBe(2);
});

test('a subnet has no count to show or clear, and a mistyped one is refused', async () => {
  const { run, cli, order, set } = await limited({ limit: 9, perClient: { '203.0.113.7': 0 } });
  expect(await run('count api 203.0.113.0/24')).toContain('has a count of its own, and a limit of 9.');
  expect((await cli('count', 'api', '203.0.113.0/24', '--clear')).stderr).toContain('one address at a time');
  expect(await order({ limit: 0, client: '203.0.113.*' })).toMatchObject({ status: 400 });
  expect((await set({ 'limits.api.perClient.203.0.113.0/33': 0 })).body.detail).toContain('no address or subnet');
});

test('a limit of 12.000 is refused in a command, as in a file', async () => {
  const { cli } = await limited({ limit: 9 });
  expect((await cli('limit', 'api', '12.000')).stderr).toContain('Write 12000');
  expect((await cli('set', 'limits.api.limit=12.000')).stderr).toContain('could mean 12000');
});

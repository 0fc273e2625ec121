import express from 'express';
import { expect, test } from 'vitest';
import { fakeUpstream, metric, serve } from '../support/harness.ts';
import { controlled } from './support.ts';

const retries = (enabled) => ({ command: 'retries', name: 'db', enabled });
const fail = () => Promise.reject(new Error('down'));

async function withPolicy(options = {}) {
  const service = await controlled();
  const db = service.resilience.policy({ name: 'db', ...options });
  const report = async () => (await service.status()).instances[0].dependencies[0];
  return { ...service, db, report, settings: async () => (await report()).settings };
}

test('a forced breaker holds through its open period, and ends after an hour', async () => {
  const { db, change, clock, resilience } = await withPolicy();
  await change({ command: 'breaker', name: 'db', mode: 'open' });

  await clock.advance(3_599_999);
  await expect(db.run(() => 1)).rejects.toMatchObject({ code: 'CIRCUIT_OPEN' });
  expect(await metric(resilience, 'muruna_overrides_active')).toBe(1);

  await clock.advance(1);
  expect(await db.run(() => 1)).toBe(1);
  expect(await metric(resilience, 'muruna_overrides_active')).toBe(0);
});

test("a breaker's history survives a change of its rule", async () => {
  const { db, set, report } = await withPolicy({ breaker: { consecutiveFailures: 10 } });
  for (let calls = 0; calls < 3; calls++) await db.run(fail, { fallback: () => 0 });

  await set({ 'policies.db.breaker.consecutiveFailures': 4 });
  await db.run(fail, { fallback: () => 0 });

  expect((await report()).breaker.state).toBe('open');
});

test('a new override replaces the old, and undo returns to the code', async () => {
  const { set, change, settings } = await withPolicy({ timeoutMs: 900 });
  await set({ 'policies.db.timeoutMs': 500 });

  expect((await set({ 'policies.db.timeoutMs': '100' })).body.changes).toMatchObject([{ from: 500, to: 100 }]);
  expect((await change({ command: 'undo' })).body.changes).toMatchObject([{ from: 100, to: 900 }]);
  expect((await settings()).timeoutMs).toBe(900);
});

test.each([
  [{ 'policies.db.timeout': 5 }, 'Did you mean timeoutMs?'],
  [{ 'policies.bd.timeoutMs': 5 }, 'Did you mean policies.db?'],
  [{ 'policies.db.deadlineMs': '5s' }, 'must be a number of milliseconds'],
  [{ 'policies.db.breakerMode': 'off' }, 'but is the text "off"'],
  [{ 'policies.db.pace.limit': 5 }, 'pace needs both'],
  [{ 'policies.db.__proto__.timeoutMs': 5 }, '__proto__ is not a setting'],
  [{ 'policies.db.bulkhead': false, 'policies.db.bulkhead.queue': 5 }, 'would do nothing'],
])('%j changes nothing, and says why', async (bad, cause) => {
  const { set, status, settings } = await withPolicy();

  const { status: code, body } = await set({ 'policies.db.timeoutMs': 1, ...bad });

  expect([code, body.detail]).toEqual([400, expect.stringContaining(cause)]);
  expect((await settings()).timeoutMs).toBe(2000);
  expect((await status()).overrides).toEqual([]);
});

test('retries off stops hedges too, and retries on brings back just what the code had', async () => {
  const { resilience, change, clock } = await controlled();
  const upstream = await fakeUpstream();
  const client = resilience.client({ name: 'db', baseUrl: upstream.url, retry: false, hedge: { afterMs: 10 } });
  async function attemptsOfASlowCall() {
    const before = upstream.count;
    upstream.always('stall');
    const call = client.get('/', { fallback: () => 0 });
    await upstream.received(before + 1);
    await clock.advance(5000);
    return (await call).attempts;
  }

  await change(retries(false));
  expect(await attemptsOfASlowCall()).toBe(1);

  await change(retries(true));
  expect(await attemptsOfASlowCall()).toBe(2);
});

test('retries that are off stay off, whatever else is set', async () => {
  const { set, change, settings } = await withPolicy({ retry: true });
  await set({ 'policies.db.retry.baseMs': 5 });
  await change(retries(false));

  for (const path of ['retry.attempts', 'hedge.afterMs'])
    expect((await set({ [`policies.db.${path}`]: 2 })).body.detail).toContain(
      'policies.db.retry is overridden to false',
    );

  expect(await settings()).toMatchObject({ retry: false, hedge: false });
  await change(retries(true));
  expect((await settings()).retry).toMatchObject({ attempts: 3, baseMs: 5 });
});

test('retries on leaves tuned retries alone, and never starts them for work that may be unsafe to repeat', async () => {
  const { set, change, settings } = await withPolicy();
  expect((await change(retries(true))).body.detail).toContain('may be unsafe to repeat');
  await set({ 'policies.db.retry': { attempts: 5 } });

  expect((await change(retries(true))).body.changes).toEqual([]);
  expect((await settings()).retry.attempts).toBe(5);
});

test('an override that has stopped making sense blocks no mitigation, and takes no other with it', async () => {
  const { set, change, settings, logs } = await withPolicy({ breaker: { windowCalls: 100 } });
  await set({ 'policies.db.pace.limit': 5, 'policies.db.pace.windowMs': 1000 });
  await set({ 'policies.db.breaker.minCalls': 400, 'policies.db.breaker.windowCalls': 500 });
  await change({ command: 'undo', id: 'policies.db.pace.windowMs' });

  expect((await change({ command: 'breaker', name: 'db', mode: 'open' })).status).toBe(200);

  expect(await settings()).toMatchObject({ breakerMode: 'open', pace: false, breaker: { minCalls: 400 } });
  expect(logs.map(({ msg }) => msg)).toContainEqual(expect.stringContaining('conflicts with its other settings'));
});

test('a feature that is off in code is switched on by an override, which expires', async () => {
  const { resilience, change, clock } = await controlled();
  const beta = resilience.feature('beta', { enabled: false });

  await change({ command: 'feature', name: 'beta', enabled: true, forMs: 1000 });
  expect(beta.enabled).toBe(true);

  await clock.advance(1000);
  expect(beta.enabled).toBe(false);
  expect(() => resilience.feature('gamma', false)).toThrow('such as { enabled: false }');
});

test.each([
  { algorithm: 'sliding-window' },
  { algorithm: 'fixed-window' },
  { algorithm: 'token-bucket', burst: 50 },
  { algorithm: 'leaky-bucket' },
  { limit: () => 100 },
])('a limit of 0 refuses all under %j', async (options) => {
  const { resilience, change } = await controlled();
  const url = await serve(express().use(resilience.rateLimit({ name: 'api', limit: 100, ...options })));

  await change({ command: 'limit', name: 'api', limit: 0 });

  expect((await fetch(url)).status).toBe(429);
});

test('a name shared by a client and a policy must be given in full', async () => {
  const { resilience, change } = await withPolicy();
  resilience.client({ name: 'db', baseUrl: 'http://127.0.0.1:1' });

  expect((await change(retries(false))).body.detail).toMatch(/ambiguous.*policies.db or clients.db/);
  expect((await change({ ...retries(false), name: 'clients.db' })).status).toBe(200);
});

test('no more than 200 overrides are active at once', async () => {
  const { resilience, set } = await controlled();
  const paths = Array.from({ length: 201 }, (_, index) => `features.f${index}.enabled`);
  for (const path of paths) resilience.feature(path.split('.')[1]);
  const switchOff = (start) => set(Object.fromEntries(paths.slice(start, start + 50).map((path) => [path, false])));

  for (const start of [0, 50, 100, 150]) expect((await switchOff(start)).status).toBe(200);

  expect((await switchOff(200)).body.detail).toContain('At most 200 overrides');
});

test('a queue whose depth rejects is shown as unreadable, and harms nothing', async () => {
  const { resilience, status } = await controlled();
  resilience.queue({ name: 'emails', depth: fail });

  expect((await status()).instances[0].queues).toEqual([{ name: 'emails', depth: null, capacity: null }]);
});

import express from 'express';
import { describe, expect, test } from 'vitest';
import { collect, dbPolicy, errorOf, fail, heldWork, service, shippingClient } from '../support/dependencies.ts';

describe('checkout and shipping', () => {
  async function checkoutWithOpenBreaker() {
    const breaker = { consecutiveFailures: 3, openMs: 5000, probes: 1 };
    const { resilience, shipping, upstream, clock } = await shippingClient({ retry: false, breaker });
    const states = collect(resilience, 'breaker', ({ to }) => to);
    const routes = express.Router().get('/cart', (_req, res) => res.json({ items: 2 }));
    routes.get('/quote', async (_req, res) => {
      const { data, degraded } = await shipping.get('/estimate', { fallback: { price: 10 } });
      res.json({ price: data.price, isEstimate: degraded });
    });
    const url = await service(resilience, routes);
    const get = async (path) => (await fetch(url + path)).json();

    upstream.always('stall');
    for (const count of [1, 2, 3]) {
      const quote = get('/quote');
      await upstream.received(count);
      expect(await get('/cart')).toEqual({ items: 2 });
      await clock.advance(2000);
      expect(await quote).toEqual({ price: 10, isEstimate: true });
    }
    return { get, upstream, clock, states };
  }

  test('three timeouts open the breaker, and later requests get the estimate without a call or a wait', async () => {
    const { get, upstream, states } = await checkoutWithOpenBreaker();
    for (let request = 4; request <= 10; request++)
      expect(await get('/quote')).toEqual({ price: 10, isEstimate: true });
    expect(upstream.count).toBe(3);
    expect(states).toEqual(['open']);
  });

  test('a probe that fails opens it for a fresh 5 s, and one that succeeds closes it', async () => {
    const { get, upstream, clock, states } = await checkoutWithOpenBreaker();
    upstream.script(500).always({ json: { price: 7 } });
    await clock.advance(5000);
    expect(await get('/quote')).toEqual({ price: 10, isEstimate: true });
    await clock.advance(4999);
    expect(await get('/quote')).toEqual({ price: 10, isEstimate: true });
    expect(upstream.count).toBe(4);
    await clock.advance(1);
    expect(await get('/quote')).toEqual({ price: 7, isEstimate: false });
    expect(states).toEqual(['open', 'half-open', 'open', 'half-open', 'closed']);
  });
});

describe('the rule changes the answer', () => {
  async function sevenCalls(breaker) {
    const parts = await shippingClient({ retry: false, breaker });
    parts.upstream.script(500, 500, 500, 500, 200).always(500);
    const changes = collect(parts.resilience, 'breaker', ({ to, reason }) => `${to}: ${reason}`);
    let last = {};
    for (let call = 1; call <= 7; call++) last = await parts.shipping.get('/').catch((error) => error);
    return { ...parts, changes, last };
  }

  test('a success resets nothing in a window of calls', async () => {
    const rule = { failures: 5, windowCalls: 10, openMs: 10_000, probes: 1 };
    const { shipping, upstream, clock, changes, last } = await sevenCalls(rule);
    expect(last).toMatchObject({ code: 'CIRCUIT_OPEN', attempts: 0, retryAfterMs: 10_000 });
    expect(upstream.count).toBe(6);
    await clock.advance(10_000);
    await errorOf(shipping.get('/'));
    expect(changes).toEqual([
      'open: 5 of the last 6 attempts failed',
      'half-open: the open period ended',
      'open: a probe failed',
    ]);
  });

  test('a success resets a count of consecutive failures', async () => {
    const { upstream, changes } = await sevenCalls({ consecutiveFailures: 5 });
    expect(upstream.count).toBe(7);
    expect(changes).toEqual([]);
  });
});

describe('rules from other libraries', () => {
  test("opossum's: half of the calls in a time window, a 5 s timeout, 10 s open, and a fallback", async () => {
    const breaker = { failureRatio: 0.5, windowMs: 10_000, minCalls: 4, openMs: 10_000, probes: 1 };
    const { db, resilience, clock } = dbPolicy({ timeoutMs: 5000, breaker });
    const states = collect(resilience, 'breaker', ({ to }) => to);
    const call = (work) => db.run(work, { fallback: 'degraded' });
    for (const work of [fail, fail, fail]) await call(work);
    await clock.advance(10_000);
    for (const work of [() => 1, () => 1, fail]) await call(work);
    expect(states).toEqual([]);

    const slow = call(heldWork().work);
    await clock.advance(5000);
    expect(await slow).toBe('degraded');
    await clock.advance(9999);
    expect(await call(() => 'live')).toBe('degraded');
    await clock.advance(1);
    expect(await call(() => 'live')).toBe('live');
    expect(states).toEqual(['open', 'half-open', 'closed']);
  });

  test("gobreaker's: five in a row, 10 s open with a 503 for the caller, then three probes", async () => {
    const breaker = { consecutiveFailures: 5, openMs: 10_000, probes: 3 };
    const { resilience, shipping, upstream, clock } = await shippingClient({ retry: false, breaker });
    const states = collect(resilience, 'breaker', ({ to }) => to);
    const url = await service(resilience, async (_req, res) => res.json((await shipping.get('/')).data));
    upstream.script(500, 500, 500, 500, 500);
    for (let call = 0; call < 5; call++) expect((await fetch(url)).status).toBe(502);
    const refused = await fetch(url);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '10']);

    await clock.advance(10_000);
    await fetch(url);
    await fetch(url);
    expect(states.at(-1)).toBe('half-open');
    await fetch(url);
    expect(states.at(-1)).toBe('closed');
  });

  test("resilience4j's: half of the last 100 calls, a minimum sample, and slow calls", async () => {
    const breaker = { failureRatio: 0.5, windowCalls: 100, minCalls: 10, slowCallMs: 500 };
    const { db, resilience, clock } = dbPolicy({ breaker });
    const reasons = collect(resilience, 'breaker', ({ reason }) => reason);
    for (let call = 0; call < 4; call++) await errorOf(db.run(fail));
    for (let call = 0; call < 200; call++) await db.run(() => 1);
    for (let call = 0; call < 49; call++) {
      if (call % 10 === 0) await db.run(() => 1);
      await errorOf(db.run(fail));
    }
    expect(reasons).toEqual([]);
    expect(await db.run(() => clock.advance(501).then(() => 'late'))).toBe('late');
    expect(reasons).toEqual(['50 of the last 100 attempts failed or were slow']);
  });
});

import { MemoryStore } from 'express-rate-limit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EXPRESS_VERSIONS, limitedApp, send, statuses } from '../support/callers.ts';
import { metric } from '../support/harness.ts';

function memoryStore() {
  const store = new MemoryStore();
  onTestFinished(() => store.shutdown());
  return store;
}

const failure = new Error('store is down');
const fail = () => Promise.reject(failure);
const brokenStore = () => ({ increment: fail, decrement: fail, resetKey: fail });

describe.each(EXPRESS_VERSIONS)('a third-party store on %s', (_version, express) => {
  test('gets raw keys, counts every hit, and serves getKey and resetKey', async () => {
    const store = memoryStore();
    const { url, limiter } = await limitedApp(express, { store, keyGenerator: () => 'user-1' });
    expect(await statuses(4, url)).toEqual([200, 200, 429, 429]);
    expect((await store.get('user-1')).totalHits).toBe(4);
    expect((await limiter.getKey('user-1')).totalHits).toBe(4);
    await limiter.resetKey('user-1');
    expect((await send(url)).status).toBe(200);
  });

  test('gives req.rateLimit its own count, so that the first refusal can be told from the rest', async () => {
    const handler = (req, res) => res.json(req.rateLimit.used);
    const { url } = await limitedApp(express, { store: memoryStore(), limit: 0, handler });
    expect([(await send(url)).body, (await send(url)).body]).toEqual([1, 2]);
  });

  test('is given refunds', async () => {
    const { url } = await limitedApp(express, { store: memoryStore(), limit: 1, skipSuccessfulRequests: true });
    expect(await statuses(3, url)).toEqual([200, 200, 200]);
  });

  test('is given no refund once the window has ended', async () => {
    const store = { ...brokenStore(), increment: () => ({ totalHits: 1, resetTime: new Date(0) }), decrement: vi.fn() };
    await send((await limitedApp(express, { store, skipSuccessfulRequests: true })).url);
    expect(store.decrement).not.toHaveBeenCalled();
  });

  test('that knows no reset time makes callers wait a window', async () => {
    const store = { ...brokenStore(), increment: () => ({ totalHits: 3, resetTime: undefined }) };
    const { url } = await limitedApp(express, { store });
    expect(await send(url)).toMatchObject({ status: 429, headers: { 'retry-after': '60' } });
  });

  test('is started again only for a new window', async () => {
    const store = memoryStore();
    const init = vi.spyOn(store, 'init');
    const { url, guard } = await limitedApp(express, { store });
    for (const change of [{ mode: 'observe' }, { limit: 5 }, { windowMs: 5000 }]) {
      await guard.configure(change);
      await send(url);
    }
    expect(init.mock.calls).toMatchObject([[{ windowMs: 60_000, limit: 2 }], [{ windowMs: 5000, limit: 5 }]]);
  });

  describe('that fails', () => {
    test('passes its error on by default', async () => {
      const { url, errors } = await limitedApp(express, { store: brokenStore() });
      await send(url);
      expect(errors).toEqual([failure]);
    });

    test.each([{ passOnStoreError: true }, { onStoreFailure: 'allow' }, { mode: 'observe' }])(
      'is logged and lets requests through with %j',
      async (options) => {
        const { url, logs } = await limitedApp(express, { store: brokenStore(), ...options });
        expect((await send(url)).status).toBe(200);
        expect(logs).toMatchObject([{ err: { message: 'store is down' } }]);
      },
    );

    test("gives a 503 with onStoreFailure: 'refuse', until that is changed", async () => {
      const { url, guard, resilience } = await limitedApp(express, { store: brokenStore(), onStoreFailure: 'refuse' });
      expect(await send(url)).toMatchObject({
        status: 503,
        headers: { 'retry-after': '1' },
        body: { code: 'STORE_UNAVAILABLE' },
      });
      expect(await metric(resilience, 'muruna_limit_decisions_total', { decision: 'unavailable' })).toBe(1);
      await guard.configure({ onStoreFailure: 'allow' });
      expect((await send(url)).status).toBe(200);
    });

    test("is reported to the limit's own logger", async () => {
      const logger = { warn: vi.fn(), error: vi.fn() };
      await send((await limitedApp(express, { store: brokenStore(), passOnStoreError: true, logger })).url);
      expect(logger.error).toHaveBeenCalledWith(failure, expect.any(String));
    });

    test('makes resetKey log rather than reject', async () => {
      const { limiter, logs } = await limitedApp(express, { store: brokenStore() });
      await limiter.resetKey('a');
      expect(logs).toMatchObject([{ msg: expect.stringContaining('could not be reset') }]);
    });
  });
});

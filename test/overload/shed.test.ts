import { AsyncLocalStorage } from 'node:async_hooks';
import express5 from 'express';
import express4 from 'express4';
import { correlationId } from 'muruna';
import { describe, expect, test, vi } from 'vitest';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

describe.each([
  ['5', express5],
  ['4', express4],
])('shed() on Express %s', (_, express) => {
  /** A service with room for one request, whose handlers end only when the test says. */
  async function busyService(options = {}) {
    const { resilience, clock, logs } = instance();
    const tenant = new AsyncLocalStorage();
    const started = [];
    const app = express().use(resilience.middleware({ trustDeadline: true }), (req, _res, next) =>
      tenant.run(req.path, next),
    );
    app.use(resilience.shed({ name: 'api', maxConcurrency: 1, priority: (req) => req.query.priority, ...options }));
    app.use((req, res) => started.push({ path: req.path, res, ids: [correlationId(), tenant.getStore()] }));
    const url = await serve(app);
    const until = (count) => vi.waitFor(() => expect(started).toHaveLength(count), 10_000);
    let waiting = 0;
    async function queue(path, init) {
      const reply = fetch(url + path, init);
      reply.catch(() => {});
      waiting++;
      await vi.waitFor(
        async () => expect(await metric(resilience, 'muruna_queue_depth', { queue: 'shed' })).toBe(waiting),
        10_000,
      );
      return { reply };
    }
    const first = fetch(`${url}/first`);
    first.catch(() => {});
    await until(1);
    return { resilience, clock, logs, url, started, until, queue };
  }

  test('answers 503 with Retry-After once a request has waited 100 ms, and logs no error', async () => {
    const { clock, logs, queue, started } = await busyService();
    const { reply } = await queue('/second');
    await clock.advance(100);

    const { status, headers } = await reply;
    expect([status, headers.get('retry-after'), headers.get('content-type')]).toEqual([
      503,
      '1',
      'application/problem+json',
    ]);
    expect(await (await reply).json()).toMatchObject({
      code: 'OVERLOADED',
      type: expect.stringContaining('reduced-capacity'),
    });
    expect(logs).toMatchObject([{ level: 40, msg: 'request refused', refusedBy: { kind: 'shed', name: 'api' } }]);
    expect(started).toHaveLength(1);
  });

  test('starts waiting requests by priority, each in its own context', async () => {
    const { queue, started, until } = await busyService();
    for (const priority of ['low', 'normal', 'critical']) {
      await queue(`/${priority}?priority=${priority}`, { headers: { 'x-correlation-id': priority } });
    }
    for (let next = 2; next <= 4; next++) {
      started.at(-1).res.end();
      await until(next);
    }
    expect(started.slice(1).map(({ ids }) => ids)).toEqual(['critical', 'normal', 'low'].map((id) => [id, `/${id}`]));
  });

  test('never starts a request whose caller has gone', async () => {
    const { resilience, queue, started } = await busyService();
    const caller = new AbortController();
    await queue('/gone', { signal: caller.signal });
    caller.abort();
    await nextEvent(resilience, 'request');
    started[0].res.end();

    expect(await nextEvent(resilience, 'shed')).toMatchObject({ verdict: 'abandoned' });
    expect(started).toHaveLength(1);
  });

  test('never starts a request whose deadline has passed, whether it waited or came late', async () => {
    const { clock, queue, started, url } = await busyService();
    const { reply } = await queue('/late', { headers: { 'x-request-timeout-ms': '50' } });
    await clock.advance(50);
    started[0].res.end();

    expect((await reply).status).toBe(504);
    expect((await fetch(url, { headers: { 'x-request-timeout-ms': '0' } })).status).toBe(504);
    expect(started).toHaveLength(1);
  });

  test('counts a request that meets it twice once', async () => {
    const shed = instance().resilience.shed({ name: 'api', maxConcurrency: 1 });
    const url = await serve(
      express()
        .use(shed)
        .get('/', shed, (_req, res) => res.end()),
    );
    expect((await fetch(url)).status).toBe(200);
  });

  test('never starts a request that something further out answered while it waited', async () => {
    const { resilience } = instance();
    const [arrived, started] = [[], []];
    const app = express().use((_req, res, next) => arrived.push(res) && next());
    const url = await serve(
      app.use(resilience.shed({ name: 'api', maxConcurrency: 1 }), (_req, res) => started.push(res)),
    );
    const replies = [fetch(url), fetch(url)];
    await vi.waitFor(() => expect([arrived.length, started.length]).toEqual([2, 1]), 10_000);
    arrived[1].status(504).end();
    arrived[0].end();

    expect(await nextEvent(resilience, 'shed')).toMatchObject({ verdict: 'expired' });
    await Promise.all(replies);
    expect(started).toHaveLength(1);
  });

  test('frees the place of a request whose connection breaks', async () => {
    const { queue, started, until } = await busyService();
    await queue('/second');
    started[0].res.destroy();
    await until(2);
    expect(started[1].path).toBe('/second');
  });

  test('refuses at once what is below minPriority, and takes an unknown priority as normal', async () => {
    const { url, logs, queue } = await busyService({ minPriority: 'normal' });
    expect((await fetch(`${url}/?priority=low`)).status).toBe(503);
    await queue('/?priority=urgent');
    expect(logs.at(-1).msg).toMatch(/priority must return critical, normal, low/);
  });
});

test.each([
  [{ priority: 'high' }, /priority must be "critical", "normal" or "low"/],
  [{ maxConcurrency: 0 }, /maxConcurrency must be a whole number from 1/],
  [{ maxConcurency: 5 }, /Did you mean maxConcurrency/],
])('shed(%j) fails at start-up', (options, message) => {
  expect(() => instance().resilience.shed({ name: 'api', ...options })).toThrow(message);
});

import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import serverlessExpress from '@codegenie/serverless-express';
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
    expect(logs).toMatchObject([
      { level: 40, msg: expect.stringContaining('shed api is rejecting requests') },
      { level: 40, msg: 'request refused', refusedBy: { kind: 'shed', name: 'api' } },
    ]);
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

  test.each([
    ['its handler ends the reply', ({ res }) => res.end()],
    ['10 s have passed', (_, clock) => clock.advance(10_000)],
  ])('a caller that hangs up keeps its place until %s', async (_, release) => {
    const { resilience, clock, queue, started, until } = await busyService({ maxWaitMs: 60_000 });
    started[0].res.socket.destroy();
    await nextEvent(resilience, 'request');
    await queue('/second');
    expect(started).toHaveLength(1);

    await release(started[0], clock);
    await until(2);
    started[0].res.end();
    expect(await metric(resilience, 'muruna_shed_running')).toBe(1);
  });

  test('frees the place of a stream whose connection breaks', async () => {
    const { queue, started, until } = await busyService();
    await queue('/second');
    started[0].res.flushHeaders();
    started[0].res.destroy();
    await until(2);
    expect(started[1].path).toBe('/second');
  });

  test('frees the place of a response that never emits close', async () => {
    const { resilience } = instance();
    const app = express().use(resilience.shed({ name: 'api', maxConcurrency: 1 }), (_req, res) => res.end());
    const event = {
      version: '2.0',
      rawPath: '/',
      headers: {},
      requestContext: { http: { method: 'GET', sourceIp: '::1' } },
    };
    const handle = serverlessExpress({ app });
    for (let call = 0; call < 3; call++) expect(await handle(event, {})).toMatchObject({ statusCode: 200 });
    expect(await metric(resilience, 'muruna_shed_running')).toBe(0);
  });

  test('callers take turns, by their address where keyGenerator gives no key', async () => {
    const { queue, started, until, logs } = await busyService({ keyGenerator: async () => 'late' });
    started[0].res.app.set('trust proxy', 'loopback');
    for (const host of [1, 1, 1, 2]) await queue(`/${host}`, { headers: { 'x-forwarded-for': `10.0.0.${host}` } });
    for (let next = 2; next <= 5; next++) {
      started.at(-1).res.end();
      await until(next);
    }
    expect(started.slice(1).map(({ path }) => path)).toEqual(['/1', '/2', '/1', '/1']);
    expect(logs.filter(({ msg }) => msg.includes('keyGenerator must return'))).toHaveLength(1);
  });

  test('limits a saturated route of a mounted router, and not the route beside it', async () => {
    const { resilience, clock } = instance();
    const [started, changes] = [[], []];
    resilience.on('shedState', ({ to }) => changes.push(to));
    const router = express.Router().get('/orders/mine', (_req, res) => res.end());
    router.get('/orders/:id', (_req, res) => started.push(res));
    const url = await serve(
      express()
        .use(resilience.shed({ name: 'api' }))
        .use('/shops/:shop', router),
    );
    let sent = 0;
    const send = () => void fetch(`${url}/shops/${sent}/orders/${sent++}`).catch(() => {});
    const finishOne = async () => {
      await clock.advance(20);
      await once(started.shift().end(), 'close');
    };
    const fillTo = async (count) => {
      while (started.length < count) {
        const before = started.length;
        await clock.advance(1);
        send();
        await vi.waitFor(() => expect(started).toHaveLength(before + 1), { timeout: 10_000, interval: 1 });
      }
    };
    await fetch(`${url}/shops/1/orders/mine`);
    for (let calm = 0; calm < 8; calm++) await fillTo(1).then(finishOne);
    await fillTo(30);
    while (!changes.includes('testing')) await finishOne();

    send();
    await vi.waitFor(
      async () => expect(await metric(resilience, 'muruna_queue_depth', { queue: 'shed' })).toBe(1),
      10_000,
    );
    expect((await fetch(`${url}/shops/2/orders/mine`)).status).toBe(200);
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

test('a response without locals, as from plain Node.js, is admitted', async () => {
  const shed = instance().resilience.shed({ name: 'api' });
  const url = await serve(
    express5().use((req, res) => shed(req, Object.assign(res, { locals: undefined }), () => res.end())),
  );

  expect((await fetch(url)).status).toBe(200);
});

import { describe, expect, test, vi } from 'vitest';
import { begin, LIMIT_PATHS, latch, limitedApp, ok, send, statuses } from '../support/callers.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const ALGORITHMS = [
  { algorithm: 'sliding-window' },
  { algorithm: 'fixed-window' },
  { algorithm: 'token-bucket' },
  { algorithm: 'leaky-bucket', maxWaitMs: 0 },
];
const cost = (req) => Number(req.query.cost ?? 1);

describe.each(LIMIT_PATHS)('%s', (_setUp, express, path) => {
  test('without middleware(), a refusal is problem details with the quota headers', async () => {
    const { url, clock } = await limitedApp(express, { ...path, limit: 1 });
    expect((await send(url)).headers).toMatchObject({
      ratelimit: '"api";r=0;t=60',
      'ratelimit-policy': '"api";q=1;w=60',
    });
    await clock.advance(20_500);

    const { status, headers, body } = await send(url);
    expect(status).toBe(429);
    expect(headers).toMatchObject({
      'content-type': 'application/problem+json',
      'retry-after': '40',
      ratelimit: '"api";r=0;t=40',
    });
    expect(headers['x-ratelimit-limit']).toBeUndefined();
    expect(body).toEqual({
      type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
      title: 'Too Many Requests',
      status: 429,
      code: 'RATE_LIMITED',
      detail: expect.any(String),
      'violated-policies': ['api'],
    });
  });

  describe.each(ALGORITHMS)('$algorithm', (algorithm) => {
    test.each([1, 2.5, 4])('at a cost of %d, Retry-After is enough and a second less is not', async (units) => {
      const { url, clock } = await limitedApp(express, { ...path, ...algorithm, limit: 7, cost: units });
      for (let round = 0; round < 3; round++) {
        let reply = await send(url);
        for (; reply.status === 200; reply = await send(url)) await clock.advance(1370);

        await clock.advance((Number(reply.headers['retry-after']) - 1) * 1000);
        expect(await statuses(3, url)).toEqual([429, 429, 429]);
        await clock.advance(1000);
        expect((await send(url)).status).toBe(200);
      }
    });

    test('a window of a year holds', async () => {
      const { url, clock } = await limitedApp(express, { ...path, ...algorithm, limit: 1, windowMs: 31_536_000_000 });
      await send(url);
      await clock.advance(31_535_000_000);
      expect((await send(url)).headers['retry-after']).toBe('1000');
    });

    test('a limit of 0 refuses everyone', async () => {
      const { url } = await limitedApp(express, { ...path, ...algorithm, limit: 0 });
      expect(await send(url)).toMatchObject({ status: 429, headers: { 'retry-after': '60' } });
    });

    test('a limit function may give Infinity', async () => {
      const { url } = await limitedApp(express, { ...path, ...algorithm, maxWaitMs: 600_000, limit: () => Infinity });
      expect((await send(url)).headers.ratelimit).toMatch(/^"api";r=\d{15};t=\d+$/);
    });
  });

  test('a costly request that is refused leaves the quota for cheaper ones', async () => {
    const { url } = await limitedApp(express, { ...path, limit: 10, cost });
    const replies = [];
    for (const units of [7, 4, 3, 1, 0]) replies.push(await send(`${url}?cost=${units}`));
    expect(replies.map(({ status }) => status)).toEqual([200, 429, 200, 429, 200]);
    expect(replies[1].headers.ratelimit).toBe('"api";r=3;t=60');
  });

  test('a request that costs more than the whole limit is not told to retry', async () => {
    const { url } = await limitedApp(express, { ...path, cost: 3, standardHeaders: 'draft-7' });
    const { status, headers, body } = await send(url);
    expect([status, headers['retry-after']]).toEqual([429, undefined]);
    expect(body.detail).toMatch(/more than the whole limit/);
  });

  test('no fraction reaches a header', async () => {
    const { url } = await limitedApp(express, { ...path, limit: 5.5, cost: 0.7, windowMs: 1500, legacyHeaders: true });
    expect((await send(url)).headers).toMatchObject({
      ratelimit: '"api";r=4;t=2',
      'ratelimit-policy': '"api";q=5;w=2',
      'x-ratelimit-limit': '5',
      'x-ratelimit-remaining': '4',
    });
  });

  test('each plan has its own limit, and an upgrade counts at once', async () => {
    const limit = async (req) => ({ free: 1, pro: 3 })[req.query.plan];
    const { url } = await limitedApp(express, { ...path, limit, keyGenerator: (req) => req.query.user });
    expect(await statuses(2, `${url}?user=a&plan=free`)).toEqual([200, 429]);
    expect(await statuses(4, `${url}?user=b&plan=pro`)).toEqual([200, 200, 200, 429]);
    expect(await statuses(3, `${url}?user=a&plan=pro`)).toEqual([200, 200, 429]);
  });

  describe('several limits on one route', () => {
    async function twoLimits(hourly) {
      const { resilience, clock } = instance();
      const app = express().use(
        resilience.rateLimit({ ...path, name: 'hour', limit: 2, windowMs: 3_600_000, ...hourly }),
        resilience.rateLimit({ ...path, name: 'second', limit: 1, windowMs: 1000 }),
        ok,
      );
      return { clock, url: await serve(app) };
    }

    test('each adds an item to the headers, and the one that refuses is named', async () => {
      const { url } = await twoLimits({ limit: 10 });
      expect((await send(url)).headers).toMatchObject({
        ratelimit: '"hour";r=9;t=3600, "second";r=0;t=1',
        'ratelimit-policy': '"hour";q=10;w=3600, "second";q=1;w=1',
      });
      expect(await send(url)).toMatchObject({
        headers: { 'retry-after': '1' },
        body: { 'violated-policies': ['second'] },
      });
    });

    test("Retry-After covers another client's limit that the refused request used up", async () => {
      const { url, clock } = await twoLimits({ keyGenerator: () => 'team' });
      await send(url);
      expect((await send(url)).headers['retry-after']).toBe('3600');
      await clock.advance(3_600_000);
      expect((await send(url)).status).toBe(200);
    });

    test('Retry-After leaves out an earlier limit that refunds the refused request', async () => {
      const { url, clock } = await twoLimits({ keyGenerator: () => 'team', skipFailedRequests: true });
      await send(url);
      expect((await send(url)).headers['retry-after']).toBe('1');
      await clock.advance(1000);
      expect((await send(url)).status).toBe(200);
    });

    test('a limit that a request meets twice counts it once', async () => {
      const limiter = instance().resilience.rateLimit({ ...path, name: 'api', limit: 2 });
      const url = await serve(express().use(limiter).get('/', limiter, ok));
      expect(await statuses(3, url)).toEqual([200, 200, 429]);
    });
  });

  describe('a leaky bucket', () => {
    const pace = { algorithm: 'leaky-bucket', limit: 1, windowMs: 1000, maxWaitMs: 2000 };

    test('lets requests through at an even pace, and refuses those that would wait too long', async () => {
      const { resilience, clock } = instance();
      const servedAt = [];
      const app = express().use(resilience.rateLimit({ ...path, name: 'pace', ...pace }), (_req, res) => {
        servedAt.push(clock.now());
        res.end();
      });
      const url = await serve(app);
      const refusal = nextEvent(resilience, 'limit', ({ verdict }) => verdict === 'refused');
      const replies = Promise.all([1, 2, 3, 4].map(() => send(url)));
      await refusal;
      await clock.advance(2000);

      expect((await replies).map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
      expect(servedAt).toEqual([0, 1000, 2000]);
    });

    test.each([500, 1000])(
      'refuses at once, and free, a wait that would reach a deadline of %d ms',
      async (deadlineMs) => {
        const { resilience, clock } = instance();
        const limiter = resilience.rateLimit({ ...path, name: 'pace', ...pace });
        const url = await serve(express().use(resilience.middleware({ deadlineMs }), limiter, ok));
        expect(await statuses(3, url)).toEqual([200, 429, 429]);
        expect((await limiter.getKey('127.0.0.1')).totalHits).toBe(1);
        await clock.advance(Number((await send(url)).headers['retry-after']) * 1000);
        expect((await send(url)).status).toBe(200);
      },
    );

    test('never runs the handler for a caller that left while waiting', async () => {
      const { resilience, clock } = instance();
      const handler = vi.fn(ok);
      const url = await serve(
        express().use(resilience.middleware(), resilience.rateLimit({ ...path, name: 'pace', ...pace }), handler),
      );
      await send(url);
      const hangUp = begin(url);
      await nextEvent(resilience, 'limit');
      hangUp();
      await nextEvent(resilience, 'request', ({ isAborted }) => isAborted);
      await clock.advance(5000);
      expect(handler).toHaveBeenCalledTimes(1);
    });
  });

  describe('observe mode', () => {
    test('counts what it would refuse, and shows callers nothing', async () => {
      const handler = vi.fn();
      const { url, resilience } = await limitedApp(express, { ...path, mode: 'observe', legacyHeaders: true, handler });
      expect(await statuses(4, url)).toEqual([200, 200, 200, 200]);
      expect(Object.keys((await send(url)).headers).filter((name) => /limit|retry/.test(name))).toEqual([]);
      expect(await metric(resilience, 'muruna_limit_decisions_total', { decision: 'observed' })).toBe(3);
      expect(handler).not.toHaveBeenCalled();
    });

    test('delays nothing', async () => {
      const { url } = await limitedApp(express, {
        ...path,
        mode: 'observe',
        algorithm: 'leaky-bucket',
        maxWaitMs: 600_000,
      });
      expect(await statuses(3, url)).toEqual([200, 200, 200]);
    });

    test('logs a broken keyGenerator and lets the request through', async () => {
      const { url, logs } = await limitedApp(express, { ...path, mode: 'observe', keyGenerator: (req) => req.user.id });
      expect((await send(url)).status).toBe(200);
      expect(logs).toMatchObject([
        { msg: expect.stringContaining('could not be counted'), err: { type: 'TypeError' } },
      ]);
    });
  });

  describe('a change of settings', () => {
    test('takes effect on the next request, with the counts kept', async () => {
      const { url, guard } = await limitedApp(express, { ...path, mode: 'observe', standardHeaders: 'draft-7' });
      await statuses(2, url);
      await guard.configure({ mode: 'enforce', limit: 3, windowMs: 120_000 });
      expect((await send(url)).headers['ratelimit-policy']).toBe('3;w=120');
      expect((await send(url)).status).toBe(429);
    });

    test('does not catch a request halfway', async () => {
      const [asked, answer] = [latch(), latch()];
      const keyGenerator = () => asked.open() ?? answer;
      const { url, guard } = await limitedApp(express, { ...path, mode: 'observe', limit: 0, keyGenerator });
      const reply = send(url);
      await asked;
      await guard.configure({ mode: 'enforce' });
      answer.open('a');
      expect((await reply).status).toBe(200);
    });
  });
});

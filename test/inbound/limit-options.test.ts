import { describe, expect, test, vi } from 'vitest';
import { LIMIT_PATHS, limitedApp, ok, send, statuses } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

describe.each(LIMIT_PATHS)("express-rate-limit's options on %s", (_setUp, express, path) => {
  async function refusal(options) {
    const { url } = await limitedApp(express, { ...path, limit: 1, ...options });
    await send(url);
    return send(url);
  }

  test('req.rateLimit holds the real key and figures', async () => {
    const { url } = await limitedApp(express, { ...path, limit: 10, cost: 3, keyGenerator: () => 42 });
    const { body } = await send(url);
    expect(body).toEqual({ key: '42', limit: 10, used: 3, remaining: 7, resetTime: expect.any(String) });
    expect(Date.parse(body.resetTime)).toBeGreaterThan(Date.now());
  });

  test('requestPropertyName moves that information', async () => {
    const limiter = instance().resilience.rateLimit({ ...path, name: 'api', limit: 2, requestPropertyName: 'quota' });
    const url = await serve(express().use(limiter, (req, res) => res.json([req.quota.remaining, req.rateLimit])));
    expect((await send(url)).body).toEqual([1, null]);
  });

  test.each([{}, { keyGenerator: () => 'a', limit: () => 2, cost: () => 1, legacyHeaders: true }])(
    'with the memory store and %o, a request passes synchronously',
    async (options) => {
      const limiter = instance().resilience.rateLimit({ name: 'api', limit: 2, ...options });
      const app = express().use((req, res) => {
        const next = vi.fn();
        limiter(req, res, next);
        res.json(next.mock.calls);
      });
      expect((await send(await serve(app))).body).toEqual([[]]);
    },
  );

  test('a skipped request is not counted and gets no headers', async () => {
    const { url } = await limitedApp(express, { ...path, limit: 1, skip: async (req) => req.path === '/health' });
    expect((await send(`${url}/health`)).headers.ratelimit).toBeUndefined();
    expect(await statuses(2, url)).toEqual([200, 429]);
    expect((await send(`${url}/health`)).status).toBe(200);
  });

  test('max and headers are other names for limit and legacyHeaders', async () => {
    const { headers } = await refusal({ limit: undefined, max: 1, headers: true });
    expect(headers).toMatchObject({ 'x-ratelimit-limit': '1', 'x-ratelimit-remaining': '0' });
    expect(Number(headers['x-ratelimit-reset'])).toBeGreaterThan(Date.now() / 1000);
  });

  test.each([
    ['text', 'Slow down', 'Slow down'],
    ['an object', { error: 'slow' }, { error: 'slow' }],
    ['a function', async (req) => `Only ${req.rateLimit.limit}`, 'Only 1'],
  ])('message may be %s', async (_case, message, body) => {
    expect(await refusal({ message, statusCode: 420 })).toMatchObject({
      status: 420,
      body,
      headers: { 'retry-after': '60' },
    });
  });

  test('statusCode is also the status in the problem details', async () => {
    expect(await refusal({ statusCode: 503 })).toMatchObject({ status: 503, body: { status: 503 } });
  });

  test("a handler gets the options over express-rate-limit's defaults", async () => {
    const handler = (req, res, _next, { statusCode, message, limit, windowMs, legacyHeaders }) =>
      res.status(statusCode).json({ message, limit, windowMs, legacyHeaders, used: req.rateLimit.used });
    expect(await refusal({ handler, statusCode: undefined })).toMatchObject({
      status: 429,
      headers: { 'retry-after': '60' },
      body: {
        message: 'Too many requests, please try again later.',
        limit: 1,
        windowMs: 60_000,
        legacyHeaders: false,
        used: 2,
      },
    });
  });

  test('a request that a handler lets through is not logged as refused', async () => {
    const { resilience, logs } = instance();
    const limiter = resilience.rateLimit({ ...path, name: 'api', limit: 0, handler: (_req, _res, next) => next() });
    const reply = await send(await serve(express().use(resilience.middleware(), limiter, ok)));
    expect(reply).toMatchObject({ status: 200, headers: { ratelimit: '"api";r=0;t=60' } });
    expect(logs).toMatchObject([{ msg: 'request completed' }]);
  });

  test.each(['skip', 'keyGenerator', 'limit', 'cost', 'identifier', 'retryAfter', 'message', 'handler'])(
    "an error from %s reaches the application's error handler",
    async (option) => {
      const error = new Error('broken');
      const { url, errors } = await limitedApp(express, { ...path, limit: 0, [option]: () => Promise.reject(error) });
      expect((await send(url)).status).toBe(500);
      expect(errors).toEqual([error]);
    },
  );

  test.each([
    [true, { 'ratelimit-policy': '1;w=60', 'ratelimit-limit': '1', 'ratelimit-remaining': '0' }],
    ['draft-6', { 'ratelimit-policy': '1;w=60', 'ratelimit-reset': expect.stringMatching(/^\d+$/) }],
    [
      'draft-7',
      { 'ratelimit-policy': '1;w=60', ratelimit: expect.stringMatching(/^limit=1, remaining=0, reset=\d+$/) },
    ],
    ['draft-8', { 'ratelimit-policy': '"api";q=1;w=60', ratelimit: '"api";r=0;t=60' }],
  ])('standardHeaders %s picks the style', async (standardHeaders, headers) => {
    expect((await refusal({ standardHeaders })).headers).toMatchObject({ ...headers, 'retry-after': '60' });
  });

  test('Retry-After is sent with every other header off', async () => {
    const { headers } = await refusal({ standardHeaders: false, legacyHeaders: false });
    expect(Object.keys(headers).filter((name) => /limit|retry/.test(name))).toEqual(['retry-after']);
  });

  test.each([
    [7, '7'],
    [async () => 1.2, '2'],
  ])('retryAfter %s replaces the true wait', async (retryAfter, seconds) => {
    expect((await refusal({ retryAfter })).headers['retry-after']).toBe(seconds);
  });

  test.each([
    ['the "gold" plan', '"the \\"gold\\" plan"', 'the "gold" plan'],
    [async (req) => `${req.rateLimit.limit}-a-minute`, '"1-a-minute"', '1-a-minute'],
    [() => 'or\r\né', '"or???"', 'or\r\né'],
  ])('identifier %s names the limit in the headers and the problem', async (identifier, item, name) => {
    expect(await refusal({ identifier })).toMatchObject({
      headers: { ratelimit: `${item};r=0;t=60` },
      body: { 'violated-policies': [name] },
    });
  });

  test.each([false, { xForwardedForHeader: false }, { default: false }])(
    'validate %j silences the proxy check',
    async (validate) => {
      const { url, logs } = await limitedApp(express, { ...path, validate });
      for (const host of [7, 8]) await send(url, { headers: { 'x-forwarded-for': `203.0.113.${host}` } });
      expect(logs).toEqual([]);
    },
  );

  test('a reply that something else has sent meanwhile is left alone', async () => {
    const keyGenerator = (_req, res) => void res.sendStatus(504);
    const { url, errors } = await limitedApp(express, { ...path, limit: 0, keyGenerator });
    expect((await send(url)).status).toBe(504);
    expect(errors).toEqual([]);
  });

  test.each([
    ['an address', {}, '::ffff:127.0.0.1'],
    ['a named key', { keyGenerator: (req) => req.query.user }, 'a'],
    ['a key under a limit function', { keyGenerator: (req) => req.query.user, limit: () => 2 }, 'a'],
  ])('getKey and resetKey work on %s, and on no other', async (_case, options, key) => {
    const { url, limiter } = await limitedApp(express, { ...path, ...options });
    const other = () => statuses(2, `${url}?user=b`, { from: '127.0.0.2' });
    expect(await limiter.getKey(key)).toBeUndefined();
    await other();
    await statuses(3, `${url}?user=a`);
    expect(await limiter.getKey(key)).toEqual({ totalHits: 2, resetTime: expect.any(Date) });

    await limiter.resetKey(key);
    expect(await statuses(3, `${url}?user=a`)).toEqual([200, 200, 429]);
    expect(await other()).toEqual([429, 429]);
  });

  test('resetKey takes req.rateLimit.key for an IPv6 client', async () => {
    const { url, app, limiter } = await limitedApp(express, { ...path, limit: 1 });
    app.set('trust proxy', 1);
    const client = { headers: { 'x-forwarded-for': '2001:db8::1' } };
    await limiter.resetKey((await send(url, client)).body.key);
    expect(await statuses(2, url, client)).toEqual([200, 429]);
  });
});

import { describe, expect, test } from 'vitest';
import { begin, LIMIT_PATHS, latch, limitedApp, ok, send, statuses } from '../support/callers.ts';
import { instance, nextEvent, serve } from '../support/harness.ts';

describe.each(LIMIT_PATHS)('%s', (_setUp, express, path) => {
  test('skipSuccessfulRequests gives back the whole cost, and counts only failures', async () => {
    const { url } = await limitedApp(express, { ...path, limit: 6, cost: 3, skipSuccessfulRequests: true });
    expect(await statuses(4, url)).toEqual([200, 200, 200, 200]);
    expect(await statuses(3, `${url}?status=401`)).toEqual([401, 401, 429]);
  });

  test('skipFailedRequests refunds failures, but a refusal earns nothing', async () => {
    const { url } = await limitedApp(express, { ...path, skipFailedRequests: true });
    expect(await statuses(3, `${url}?status=500`)).toEqual([500, 500, 500]);
    expect(await statuses(5, url)).toEqual([200, 200, 429, 429, 429]);
  });

  test('requestWasSuccessful says what a success is', async () => {
    const requestWasSuccessful = async (_req, res) => res.statusCode === 404;
    const { url } = await limitedApp(express, {
      ...path,
      limit: 1,
      skipSuccessfulRequests: true,
      requestWasSuccessful,
    });
    expect(await statuses(2, `${url}?status=404`)).toEqual([404, 404]);
    expect(await statuses(2, url)).toEqual([200, 429]);
  });

  test('requestWasSuccessful sees what the handler set just after its reply', async () => {
    const requestWasSuccessful = (_req, res) => res.locals.isCached;
    const options = { ...path, name: 'api', limit: 1, skipSuccessfulRequests: true, requestWasSuccessful };
    const app = express().use(instance().resilience.rateLimit(options), (_req, res) => {
      res.send('ok');
      res.locals.isCached = true;
    });
    expect(await statuses(3, await serve(app))).toEqual([200, 200, 200]);
  });

  test('charge and a second meeting find the request after res.locals is replaced', async () => {
    const limit = instance().resilience.rateLimit({ ...path, name: 'api', limit: 100 });
    const logIn = (_req, res, next) => {
      res.locals = { user: 'ann' };
      next();
    };
    await send(
      await serve(express().use(limit, logIn, limit, (req, res) => limit.charge(req, 50).then(() => res.end()))),
    );
    expect((await limit.getKey('127.0.0.1')).totalHits).toBe(51);
  });

  async function withSlowRoute(options) {
    const { resilience, clock } = instance();
    const held = latch();
    const app = express()
      .use(
        resilience.middleware(),
        resilience.rateLimit({ ...path, name: 'api', limit: 1, skipFailedRequests: true, ...options }),
      )
      .get('/slow', (_req, res) => held.open(res))
      .use(ok);
    return { resilience, clock, held, url: await serve(app) };
  }

  test.each(['sliding-window', 'fixed-window', 'token-bucket'])(
    'under %s, a refund that comes after its window grants nothing',
    async (algorithm) => {
      const { url, clock, held } = await withSlowRoute({ algorithm });
      const slow = send(`${url}/slow`);
      const res = await held;
      await clock.advance(60_000);
      expect((await send(url)).status).toBe(200);
      res.sendStatus(500);
      await slow;
      expect((await send(url)).status).toBe(429);
    },
  );

  test.each([
    ['fails', 500, 200],
    ['succeeds', 200, 429],
    ['stops for the hang-up', 499, 429],
  ])('skipFailedRequests, when the caller hangs up and the handler %s', async (_what, status, next) => {
    const { url, held, resilience } = await withSlowRoute();
    const hangUp = begin(`${url}/slow`);
    const res = await held;
    hangUp();
    await nextEvent(resilience, 'request');
    expect((await send(url)).status).toBe(429);
    res.sendStatus(status);
    expect((await send(url)).status).toBe(next);
  });
});

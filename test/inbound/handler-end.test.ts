// When a handler counts as ended, for each guard that asks. None of these apps has middleware().
import { createServer, ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import compression from 'compression';
import timeout from 'connect-timeout';
import session from 'express-session';
import { describe, expect, onTestFinished, test } from 'vitest';
import { begin, EXPRESS_VERSIONS, latch, ok, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

const others = () => [compression({ threshold: 0 }), session({ secret: 's', resave: true, saveUninitialized: true })];

const ORDERS = {
  alone: (guard) => [guard],
  'before compression and a session': (guard) => [guard, ...others()],
  'after them': (guard) => [...others(), guard],
};

const GUARDS = {
  concurrencyLimit: (resilience) => resilience.concurrencyLimit({ name: 'jobs', limit: 1 }),
  shed: (resilience) => resilience.shed({ name: 'api', maxConcurrency: 1 }),
};

/** Starts `handler`, hangs up on it, and gives its response. */
async function abandon(app, url, method, handler) {
  const arrived = latch();
  app.all('/work', (req, res) => {
    arrived.open({ res });
    return handler(req, res);
  });
  const hangUp = begin(`${url}/work`, { method, headers: { 'accept-encoding': 'gzip' } });
  const { res } = await arrived;
  await Promise.all([new Promise((resolve) => res.req.socket.once('close', resolve)), hangUp()]);
  await nextTurn();
  return res;
}

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  describe.each(Object.keys(GUARDS))('%s', (kind) => {
    async function guarded(order = 'alone') {
      const { resilience } = instance();
      const app = express().use(ORDERS[order](GUARDS[kind](resilience)));
      const url = await serve(app);
      async function places() {
        const text = await resilience.registry.metrics();
        return Number(/^muruna_(?:concurrency_limit|shed)_running.* (\d+)$/m.exec(text)[1]);
      }
      return { app, url, places, leave: (method, handler) => abandon(app, url, method, handler) };
    }

    test.each(Object.keys(ORDERS))(
      '%s, a write that is left in mid-reply holds its place until it ends',
      async (order) => {
        const { places, leave } = await guarded(order);
        const res = await leave('POST', (_req, res) => void res.type('text').write('half'));
        expect(await places()).toBe(1);
        res.end();
        expect(await places()).toBe(0);
      },
    );

    test.each([
      ['an event stream', 'GET', (_req, res) => void res.type('text/event-stream').flushHeaders()],
      ["a POST's event stream", 'POST', (_req, res) => void res.type('text/event-stream').write('data: 1\n\n')],
      ['a long poll', 'GET', (req) => void req.on('close', () => {})],
      ['an async long poll', 'GET', (_req, res) => new Promise(() => res.on('close', () => {}))],
    ])('%s holds no place once its caller has left', async (_case, method, handler) => {
      const { places, leave } = await guarded('before compression and a session');
      await leave(method, handler);
      expect(await places()).toBe(0);
    });

    test('a reply that is ended past every wrapper frees its place', async () => {
      const { app, url, places } = await guarded();
      app.use((_req, res) => void ServerResponse.prototype.end.call(res));
      await send(url);
      expect(await places()).toBe(0);
    });

    test('a read that works on holds its place until it returns', async () => {
      const { places, leave } = await guarded('before compression and a session');
      const work = latch();
      await leave('GET', () => work);
      expect(await places()).toBe(1);
      work.open();
      await nextTurn();
      expect(await places()).toBe(0);
    });
  });

  test.each(Object.keys(ORDERS))('a shutdown waits for a handler only until it ends: %s', async (order) => {
    const { resilience } = instance();
    const app = express().use(ORDERS[order]((_req, _res, next) => next()));
    const server = createServer(app);
    const shutdown = resilience.gracefulShutdown(server, { signals: [], delayMs: 0 });
    const res = await abandon(app, await serve(server), 'POST', (_req, res) => void res.type('text').write('half'));
    res.end();
    expect(await shutdown()).toEqual({ unfinished: 0 });
  });

  test("a response's end that the application overrides is still called", async () => {
    const { resilience } = instance();
    const app = express().use(ok);
    const { end } = app.response;
    app.response.end = function (...args) {
      return end.apply(this.set('X-Own', 'yes'), args);
    };
    const server = createServer(app);
    resilience.gracefulShutdown(server, { signals: [] });
    expect((await send(await serve(server))).headers['x-own']).toBe('yes');
  });

  const ownTimeout = (_req, res, next) => {
    const timer = setTimeout(() => res.headersSent || res.sendStatus(503), 250);
    onTestFinished(() => clearTimeout(timer));
    next();
  };

  test.each([
    ['connect-timeout, and an async handler', timeout(250), (work) => work],
    ['connect-timeout, and a callback', timeout(250), (work, res) => void work.then(() => res.end())],
    ["the application's own timeout", ownTimeout, (work) => work],
  ])("with %s, rerun: 'failed' frees the key only when the handler has ended", async (_case, limit, wait) => {
    const { resilience } = instance();
    const work = latch();
    let runs = 0;
    const keyed = resilience.idempotency({ name: 'pay', scope: () => 'ada', rerun: 'failed' });
    const app = express().use(limit, keyed, (_req, res) => (++runs === 1 ? wait(work, res) : res.sendStatus(201)));
    const url = await serve(app.use((_error, _req, res, _next) => res.sendStatus(503)));
    const pay = async () => (await send(url, { method: 'POST', headers: { 'idempotency-key': 'k' } })).status;

    expect([await pay(), await pay(), runs]).toEqual([503, 409, 1]);
    work.open();
    expect([await pay(), runs]).toEqual([201, 2]);
  });

  test('an error that no line will carry is logged: on an ignored route, or after a hang-up', async () => {
    const { resilience, logs } = instance();
    const app = express().use(
      resilience.middleware({ ignore: (req) => req.path === '/health' }),
      GUARDS.shed(resilience),
    );
    app.get('/health', () => JSON.parse('{'));
    const url = await serve(app);
    const work = latch();
    await abandon(app, url, 'POST', () => work.then(() => Promise.reject(new RangeError('late'))));
    app.use(resilience.errorHandler());
    work.open();
    await send(`${url}/health`);
    expect(logs.flatMap(({ err }) => err?.type ?? [])).toEqual(['RangeError', 'SyntaxError']);
  });

  test('middleware that replaces res.locals loses nothing of the request', async () => {
    const { resilience, logs } = instance();
    const replace = (_req, res, next) => {
      res.locals = { user: 'ada' };
      next();
    };
    const shed = resilience.shed({ name: 'api', maxConcurrency: 1 });
    const app = express().use(resilience.middleware(), shed, replace, shed);
    const { body } = await send(await serve(app.use(resilience.concurrencyLimit({ name: 'jobs', limit: 0 }))));
    expect(logs).toMatchObject([{ correlationId: body.correlationId, refusedBy: { name: 'jobs' } }]);
  });
});

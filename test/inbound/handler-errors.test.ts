// A handler's error reaches the error handlers and the log, however the application is put together.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, latch, send } from '../support/callers.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const fail = (_req, _res, next) => next(new RangeError('no stock'));
const answer = (status) => (_error, _req, res, _next) => res.sendStatus(status);

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  async function lineOf(...handlers) {
    const { resilience, logs } = instance();
    const url = await serve(express().use(resilience.middleware(), ...handlers));
    await Promise.all([nextEvent(resilience, 'request'), send(url).catch(() => {})]);
    expect(logs).toHaveLength(1);
    return [logs[0].msg, logs[0].err?.type];
  }

  test("the log line has the error that the application's own error handler answered with a 5xx", async () => {
    expect(await lineOf(fail, answer(500))).toEqual(['request errored', 'RangeError']);
    expect(await lineOf(fail, answer(400))).toEqual(['request completed', undefined]);
  });

  test('an error that cuts off a response is logged without errorHandler()', async () => {
    const half = (req, res, next) => res.write('half', () => fail(req, res, next));
    const cut = (_error, req, _res, _next) => req.socket.destroy();
    expect(await lineOf(half, cut)).toEqual(['request errored', 'RangeError']);
  });

  test('an error that was recovered from is not blamed for a later 5xx', async () => {
    const recover = (_error, _req, _res, next) => next();
    expect((await lineOf(fail, recover, (_req, res) => res.sendStatus(500)))[1]).not.toBe('RangeError');
  });

  test("an async handler's rejection reaches errorHandler()", async () => {
    const { resilience, clock } = instance();
    const slow = resilience.policy({ name: 'slow', timeoutMs: 100, retry: false });
    const started = latch();
    const app = express().use(resilience.middleware());
    app.get('/', async () => await slow.run(() => new Promise(() => started.open())));
    const response = send(await serve(app.use(resilience.errorHandler())));
    await started;
    await clock.advance(200);
    expect(await response).toMatchObject({ status: 504, body: { code: 'TIMEOUT' } });
  });

  // As express-async-errors does, which is for Express 4 only.
  test.runIf(_version === 'Express 4')('a rejection that a wrapper has passed on is not passed on again', async () => {
    const wrapped = (_req, _res, next) => {
      const result = Promise.reject(new RangeError('no stock'));
      result.catch(next);
      return result;
    };
    const later = (_error, _req, res, _next) => void nextTurn().then(() => res.sendStatus(502));
    const url = await serve(express().use(instance().resilience.middleware(), wrapped, later, answer(500)));
    expect((await send(url)).status).toBe(502);
  });

  test('res.destroy() frees the slot, but not before an async handler has ended', async () => {
    const { resilience } = instance();
    const work = latch();
    const app = express().use(resilience.middleware(), resilience.concurrencyLimit({ name: 'jobs', limit: 1 }));
    app.post('/callback', (_req, res) => void res.destroy());
    app.post('/async', (_req, res) => res.destroy() && work);
    const url = await serve(app);
    const slotsAfter = async (path) => {
      await Promise.all([nextEvent(resilience, 'request'), send(url + path, { method: 'POST' }).catch(() => {})]);
      return metric(resilience, 'muruna_concurrency_limit_running');
    };
    expect([await slotsAfter('/callback'), await slotsAfter('/async')]).toEqual([0, 1]);
    work.open();
    await nextTurn();
    expect(await metric(resilience, 'muruna_concurrency_limit_running')).toBe(0);
  });
});

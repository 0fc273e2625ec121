import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { correlationId, requestSignal, timeLeftMs } from 'muruna';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EXPRESS_VERSIONS, latch, ok, send } from '../support/callers.ts';
import { instance, nextEvent, serve } from '../support/harness.ts';

const UUID = /^[\da-f-]{36}$/;
const withId = (id) => ({ headers: { 'x-correlation-id': id } });
const echoId = (_req, res) => res.send(correlationId());

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  describe('the correlation ID', () => {
    test.each([
      [{ 'x-correlation-id': 'a-1', 'x-request-id': 'b-2' }, /^a-1$/],
      [{ 'x-request-id': 'b-2' }, /^b-2$/],
      [{}, UUID],
      [{ 'x-correlation-id': 'x'.repeat(129) }, UUID],
      [{ 'x-correlation-id': '"},{"level":60' }, UUID],
      [{ 'x-correlation-id': ['a', 'b'] }, UUID],
    ])('for %j is the same in the handler, the reply and the log line', async (headers, expected) => {
      const { resilience, logs } = instance();
      const reply = await send(await serve(express().use(resilience.middleware(), echoId)), { headers });
      expect(reply.body).toMatch(expected);
      expect(reply.headers['x-correlation-id']).toBe(reply.body);
      expect(logs).toMatchObject([{ correlationId: reply.body }]);
    });

    test('travels in the header that correlationHeader names', async () => {
      const { resilience } = instance({ correlationHeader: 'X-Trace' });
      const url = await serve(express().use(resilience.middleware(), echoId));
      expect(await send(url, { headers: { 'x-trace': 't' } })).toMatchObject({
        body: 't',
        headers: { 'x-trace': 't' },
      });
    });

    test("is there in the events of a body that arrives later, and in the reply's", async () => {
      const [seen, listening] = [[], latch()];
      const app = express().use(instance().resilience.middleware(), (req, res) => {
        req.on('data', () => seen.push(correlationId())).on('end', () => res.end(correlationId()));
        res.on('finish', () => seen.push(correlationId()));
        listening.open();
      });
      const outgoing = request(await serve(app), { method: 'POST', agent: false, ...withId('late') });
      outgoing.flushHeaders();
      await listening;
      const [reply] = await once(outgoing.end('body'), 'response');
      expect([await text(reply), ...seen]).toEqual(['late', 'late', 'late']);
    });

    test('does not leak into the next request on a connection', async () => {
      const agent = new Agent({ keepAlive: true, maxSockets: 1 });
      onTestFinished(() => agent.destroy());
      const tell = (req, res) => res.json({ id: correlationId(), port: req.socket.remotePort });
      const url = await serve(express().get('/bare', tell).use(instance().resilience.middleware(), tell));
      const { body } = await send(url, { agent, ...withId('first') });
      expect(body.id).toBe('first');
      expect((await send(`${url}/bare`, { agent })).body).toEqual({ port: body.port });
    });

    test('stays with each of several requests that a leaky bucket releases', async () => {
      const { resilience, clock } = instance();
      const pace = resilience.rateLimit({ name: 'pace', algorithm: 'leaky-bucket', limit: 1, windowMs: 100 });
      const url = await serve(express().use(resilience.middleware(), express.json(), pace, echoId));
      const replies = [];
      for (const id of ['a', 'b', 'c']) {
        replies.push(send(url, withId(id)));
        await nextEvent(resilience, 'limit');
      }
      await clock.advance(200);
      expect((await Promise.all(replies)).map(({ body }) => body)).toEqual(['a', 'b', 'c']);
    });

    test('stays with work that outlives its request, which is not cancelled', async () => {
      const [resume, done] = [latch(), latch()];
      const app = express().use(instance().resilience.middleware(), (_req, res) => {
        resume.then(() => done.open([correlationId(), requestSignal().aborted]));
        res.end();
      });
      await send(await serve(app), withId('job'));
      resume.open();
      expect(await done).toEqual(['job', false]);
    });
  });

  describe('the deadline', () => {
    const tellTimeLeft = (_req, res) => res.send(String(timeLeftMs()));

    test.each([
      [{}, {}, 'Infinity'],
      [{ deadlineMs: 500 }, {}, '500'],
      [{}, { 'x-request-timeout-ms': '0', 'x-envoy-expected-rq-timeout-ms': '300' }, 'Infinity'],
      [{ deadlineMs: 500, trustDeadline: true }, { 'x-request-timeout-ms': '200' }, '200'],
      [{ deadlineMs: 500, trustDeadline: true }, { 'x-request-timeout-ms': '9000' }, '500'],
      [{ trustDeadline: true }, { 'x-envoy-expected-rq-timeout-ms': '300' }, '300'],
      [{ trustDeadline: true }, { 'x-envoy-expected-rq-timeout-ms': '0' }, 'Infinity'],
      [{ trustDeadline: true }, { 'x-request-timeout-ms': '-5' }, 'Infinity'],
      [{ trustDeadline: (req) => 'x-inner' in req.headers }, { 'x-request-timeout-ms': '200', 'x-inner': '1' }, '200'],
      [{ trustDeadline: (req) => 'x-inner' in req.headers }, { 'x-request-timeout-ms': '200' }, 'Infinity'],
      [{ trustDeadline: async () => false }, { 'x-request-timeout-ms': '200' }, 'Infinity'],
    ])('with %j and %j leaves %s ms', async (options, headers, left) => {
      const url = await serve(express().use(instance().resilience.middleware(options), tellTimeLeft));
      expect((await send(url, { headers })).body).toBe(left);
    });

    test('can be shorter on one route, which still gets one log line', async () => {
      const { resilience, logs } = instance();
      const app = express().use(resilience.middleware({ deadlineMs: 500 }));
      app.get('/', resilience.middleware({ deadlineMs: 100 }), tellTimeLeft);
      expect((await send(await serve(app))).body).toBe('100');
      expect(logs).toHaveLength(1);
    });

    test('aborts requestSignal() when it passes', async () => {
      const { resilience, clock } = instance();
      const waiting = latch();
      const app = express().use(resilience.middleware({ deadlineMs: 500 }), (_req, res) => {
        requestSignal().onabort = ({ target }) => res.send(`${target.reason.name} at ${clock.now()}`);
        waiting.open();
      });
      const reply = send(await serve(app));
      await waiting;
      await clock.advance(1000);
      expect((await reply).body).toBe('TimeoutError at 500');
    });
  });

  test('the log line holds no credential, query, body or path', async () => {
    const { resilience, logs } = instance();
    const url = await serve(express().use(resilience.middleware(), express.json()).post('/reset/:token', ok));
    const headers = { authorization: 'Bearer secret', cookie: 'id=secret', 'content-type': 'application/json' };
    await send(`${url}/reset/secret?key=secret`, { method: 'POST', headers, body: '{"password":"secret"}' });
    expect(logs).toMatchObject([{ req: { method: 'POST' }, route: '/reset/:token', res: { statusCode: 200 } }]);
    expect(JSON.stringify(logs)).not.toContain('secret');
  });

  test.each([
    ['/a/b?key=secret', '/a/b'],
    ['/a#secret', '/a'],
    ['http://user:secret@shop.example/a?b', '/a'],
    [`/${'x'.repeat(999)}`, `/${'x'.repeat(255)}`],
  ])('recordPath logs nothing but the start of the path (%#)', async (path, logged) => {
    const { resilience, logs } = instance();
    await send(await serve(express().use(resilience.middleware({ recordPath: true }), ok)), { path });
    expect(logs).toMatchObject([{ path: logged }]);
  });
});

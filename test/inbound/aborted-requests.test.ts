import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { PassThrough, pipeline } from 'node:stream';
import { requestSignal } from 'muruna';
import { describe, expect, test, vi } from 'vitest';
import { begin, EXPRESS_VERSIONS, latch } from '../support/callers.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const COUNT = 'http_server_request_duration_seconds_count';

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  test('a caller that leaves before the reply is counted once, as 499, and its signal aborts', async () => {
    const { resilience, logs } = instance();
    const held = latch();
    const app = express().use(resilience.middleware());
    app.get('/slow/:id', (_req, res) => held.open({ res, signal: requestSignal() }));
    const hangUp = begin(`${await serve(app)}/slow/1`);
    const { res, signal } = await held;
    hangUp();
    await once(signal, 'abort');
    res.send('too late');

    expect(await metric(resilience, COUNT, { http_route: '/slow/:id', http_response_status_code: '499' })).toBe(1);
    expect(await metric(resilience, COUNT)).toBe(1);
    expect(logs).toMatchObject([{ msg: 'request aborted', res: { statusCode: 499 } }]);
  });

  test.each([
    ['a stream', (res) => res.write('first')],
    ['a reply larger than the buffers', (res) => res.end(Buffer.alloc(32 * 1024 * 1024))],
  ])('a caller that leaves during %s is reported as aborted, with the status that it saw', async (_case, reply) => {
    const { resilience, logs } = instance();
    const url = await serve(express().use(resilience.middleware(), (_req, res) => reply(res)));
    const record = nextEvent(resilience, 'request');
    const [incoming] = await once(get(url, { agent: false }), 'response');
    incoming.destroy();

    expect(await record).toMatchObject({ status: 200, isAborted: true });
    expect(logs).toMatchObject([{ msg: 'request aborted' }]);
  });

  test.each([
    ['its source fails', (source) => source.destroy(new Error('disk')), 'error', { err: { message: 'disk' } }],
    ['its caller leaves', (_source, incoming) => incoming.destroy(), 'aborted', { msg: 'request aborted' }],
  ])('a pipeline that stops because %s is reported so', async (_case, stop, outcome, line) => {
    const { resilience, logs } = instance();
    const source = new PassThrough();
    source.write('first');
    const url = await serve(express().use(resilience.middleware(), (_req, res) => pipeline(source, res, () => {})));
    const record = nextEvent(resilience, 'request');
    const [incoming] = await once(get(url, { agent: false }), 'response');
    stop(
      source,
      incoming.on('error', () => {}),
    );
    await record;

    expect(await metric(resilience, 'muruna_requests_total', { outcome })).toBe(1);
    expect(logs).toMatchObject([line]);
  });

  test('every pipelined request is logged when its caller leaves, and none jumps a leaky bucket', async () => {
    const { resilience, logs } = instance();
    const handler = vi.fn();
    const pace = resilience.rateLimit({ name: 'pace', algorithm: 'leaky-bucket', limit: 1, windowMs: 100 });
    const { port } = new URL(await serve(express().use(resilience.middleware(), pace, handler)));
    const socket = connect(Number(port), '127.0.0.1');
    socket.write('GET / HTTP/1.1\r\nHost: shop\r\n\r\n'.repeat(20));
    const delayed = () => metric(resilience, 'muruna_limit_decisions_total', { decision: 'delayed' });
    await expect.poll(delayed, { timeout: 20_000 }).toBe(19);
    socket.destroy();
    await nextEvent(resilience, 'request');
    await expect.poll(() => logs.length, { timeout: 20_000 }).toBe(20);

    expect(await metric(resilience, COUNT, { http_response_status_code: '499' })).toBe(20);
    expect(handler).toHaveBeenCalledTimes(1);
  });

  test('a caller that left before middleware() ran is counted and logged too', async () => {
    const { resilience, logs } = instance();
    const [arrived, handled] = [latch(), latch()];
    const slowCheck = (_req, res, next) => arrived.open(res.on('close', () => setImmediate(next)));
    const app = express().use(slowCheck, resilience.middleware(), () => handled.open(requestSignal()));
    const hangUp = begin(await serve(app));
    await arrived;
    hangUp();

    expect(await nextEvent(resilience, 'request')).toMatchObject({ status: 499, isAborted: true });
    expect((await handled).aborted).toBe(true);
    expect(logs).toMatchObject([{ msg: 'request aborted' }]);
  });
});

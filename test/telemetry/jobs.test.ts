import { trace } from '@opentelemetry/api';
import { addLogFields, correlationId, jobContext, requestSignal, timeLeftMs } from 'muruna';
import { expect, test } from 'vitest';
import { fakeUpstream, instance } from '../support/harness.ts';
import { startSdk } from './support.ts';

const UUID = /^[\da-f-]{36}$/;

test('each run without a context has an ID and log fields of its own, which end with it', async () => {
  const { resilience, logs } = instance();
  const job = (tenant) =>
    resilience.run(undefined, async () => {
      addLogFields({ tenant });
      await null;
      resilience.logger.info('working');
      return jobContext();
    });
  const [a, b] = await Promise.all([job('a'), job('b')]);
  expect(a).toEqual({ correlationId: expect.stringMatching(UUID) });
  expect(a).not.toEqual(b);
  expect(logs).toMatchObject([
    { ...a, tenant: 'a' },
    { ...b, tenant: 'b' },
  ]);
  expect(jobContext()).toEqual({});
});

test.each([
  null,
  'text',
  [[7]],
  { correlationId: 'a\r\nX-Admin: 1', traceparent: 'junk' },
  { correlationId: 'x'.repeat(129), traceparent: [{}], tracestate: 7 },
  { correlationId: { toString: 1 }, deadlineMs: 'soon' },
])('a job whose context is unusable runs in a new one: %j', async (context) => {
  const spans = startSdk();
  const seen = await instance().resilience.run(context, () => [correlationId(), timeLeftMs()]);
  expect(seen).toEqual([expect.stringMatching(UUID), Infinity]);
  expect(spans).toMatchObject([{ name: 'job', parentSpanContext: undefined }]);
});

test("a job's deadline stops its reads and aborts its signal", async () => {
  const { resilience, clock } = instance();
  const upstream = await fakeUpstream();
  const stock = resilience.client({ name: 'stock', baseUrl: upstream.url });
  await resilience.run({ deadlineMs: 100 }, async () => {
    const signal = requestSignal();
    await clock.advance(100);
    expect(signal.reason).toMatchObject({ name: 'TimeoutError' });
    await expect(stock.get('/')).rejects.toMatchObject({ code: 'TIMEOUT' });
  });
  expect(upstream.count).toBe(0);
});

test("a job's deadline stops nothing after a write, or once the job has ended", async () => {
  const { resilience, clock } = instance();
  const upstream = await fakeUpstream();
  const orders = resilience.client({ name: 'orders', baseUrl: upstream.url });
  const ofEnded = await resilience.run({ deadlineMs: 100 }, requestSignal);
  const ofWriter = await resilience.run({ deadlineMs: 100 }, async () => {
    const signal = requestSignal();
    await orders.post('/charge');
    await clock.advance(200);
    await orders.post('/ship');
    return signal;
  });
  expect([upstream.count, ofWriter.aborted, ofEnded.aborted]).toEqual([2, false, false]);
});

test("a job's error is its caller's, and marks its span, which is a child of the consumer's own", async () => {
  const spans = startSdk();
  const error = new Error('GET /a?token=secret');
  const run = () => instance().resilience.run({}, () => Promise.reject(error));
  await trace.getTracer('queue').startActiveSpan('process', async (own) => {
    await expect(run()).rejects.toBe(error);
    expect(spans).toMatchObject([{ status: { code: 2 }, parentSpanContext: { spanId: own.spanContext().spanId } }]);
  });
  expect(spans[0].events[0].attributes['exception.message']).toBe('GET /a?token=[redacted]');
});

test('work that starts only when it is awaited starts in the job', async () => {
  // biome-ignore lint/suspicious/noThenProperty: query builders are like this.
  const query = { then: (resolve) => resolve(correlationId()) };
  expect(await instance().resilience.run({ correlationId: 'nightly' }, () => query)).toBe('nightly');
});

import { once } from 'node:events';
import { Queue, Worker } from 'bullmq';
import { jobContext, timeLeftMs } from 'muruna';
import { expect, onTestFinished, test } from 'vitest';
import { fakeUpstream, instance } from '../support/harness.ts';
import { startRedis } from '../support/redis.ts';
import { serveRoutes, startSdk } from './support.ts';

test("a request's ID and trace go through a BullMQ queue to the job's lines and calls, and its deadline does not", async () => {
  const spans = startSdk();
  const connection = { host: '127.0.0.1', port: (await startRedis()).port };
  const [api, consumer] = [instance(), instance()];
  const upstream = await fakeUpstream();
  const mail = consumer.resilience.client({ name: 'mail', baseUrl: upstream.url });
  const sendReceipt = async () => {
    consumer.resilience.logger.info({ hasDeadline: timeLeftMs() < Infinity }, 'sending');
    await mail.post('/receipts');
  };
  const queue = new Queue('receipts', { connection });
  const worker = new Worker('receipts', (job) => consumer.resilience.run(job.data.context, sendReceipt), {
    connection,
  });
  onTestFinished(() => Promise.all([queue.close(), worker.close()]));
  const order = async (_req, res) => res.json((await queue.add('receipt', { context: jobContext() })).id);
  const send = await serveRoutes(api.resilience, (app) => app.get('/orders', order), { deadlineMs: 50 });

  await Promise.all([once(worker, 'completed'), send('/orders', { headers: { 'x-correlation-id': 'order-1' } })]);

  const [request, job, call] = ['GET /orders', 'job', 'POST'].map((name) => spans.find((span) => span.name === name));
  const { traceId } = request.spanContext();
  expect(job.parentSpanContext.spanId).toBe(request.spanContext().spanId);
  expect(call.parentSpanContext.spanId).toBe(job.spanContext().spanId);
  expect(consumer.logs).toMatchObject([{ correlationId: 'order-1', trace_id: traceId, hasDeadline: false }]);
  expect(upstream.requests[0].headers).toMatchObject({
    'x-correlation-id': 'order-1',
    traceparent: expect.stringContaining(traceId),
  });
});

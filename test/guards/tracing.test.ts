import { once } from 'node:events';
import { SpanKind, trace } from '@opentelemetry/api';
import { getNodeAutoInstrumentations } from '@opentelemetry/auto-instrumentations-node';
import axios from 'axios';
import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect } from '../support/dependencies.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { startSdk } from '../telemetry/support.ts';
import { LIBRARIES } from './libraries.ts';

const streaming = (adapter) => (guards) =>
  guards.guardAxios(axios.create({ adapter, responseType: 'stream', proxy: false }));

const SENDERS = {
  ...LIBRARIES,
  'a stream from axios': streaming('http'),
  "a stream from axios's fetch adapter": streaming('fetch'),
};

test.each(Object.keys(SENDERS).filter((name) => name !== 'http-proxy-middleware'))(
  "%s carries one traceparent, its attempt's, beside OpenTelemetry's instrumentation of fetch",
  async (name) => {
    vi.stubEnv('OTEL_NODE_ENABLED_INSTRUMENTATIONS', 'undici');
    const instrumentations = getNodeAutoInstrumentations();
    onTestFinished(() => {
      vi.unstubAllEnvs();
      for (const instrumentation of instrumentations) instrumentation.disable();
    });
    const spans = startSdk({ instrumentations });
    const { resilience } = instance();
    const received = [];
    const url = await serve(
      express().use((req, res) => {
        received.push(req.headersDistinct.traceparent);
        res.json({});
      }),
    );
    resilience.client({ name: 'orders', baseUrl: url });

    await SENDERS[name](resilience, url)({ url, method: 'POST' });

    const calls = spans.filter(({ kind }) => kind === SpanKind.CLIENT).map((span) => span.spanContext());
    expect(received).toEqual(calls.map(({ traceId, spanId }) => [`00-${traceId}-${spanId}-01`]));
    expect(calls).toHaveLength(1);
  },
);

test.each([200, 404])(
  "the listeners of an axios stream with status %i are traced under the caller's span",
  async (status) => {
    const spans = startSdk();
    const tracer = trace.getTracer('test');
    const { resilience } = instance();
    let sendRest;
    const url = await serve(
      express().use((_req, res) => {
        res.status(status).flushHeaders();
        sendRest = () => res.end('rest');
      }),
    );
    resilience.client({ name: 'orders', baseUrl: url });

    const callerId = await tracer.startActiveSpan('caller', async (caller) => {
      const { data } = await streaming('http')(resilience)
        .get(url)
        .catch((error) => error.response);
      data.on('data', () => tracer.startSpan('chunk').end());
      sendRest();
      await once(data, 'end');
      return caller.spanContext().spanId;
    });

    expect(spans.find(({ name }) => name === 'chunk')?.parentSpanContext.spanId).toBe(callerId);
  },
);

test.each(['onUploadProgress', 'onDownloadProgress'])("a POST in axios's %s is seen and traced", async (callback) => {
  const spans = startSdk();
  const { resilience } = instance();
  const [orders, other] = [await fakeUpstream(), await fakeUpstream()];
  resilience.client({ name: 'orders', baseUrl: orders.url });
  const watched = collect(resilience, 'watchedCall', ({ host }) => host);
  let posted;
  function onProgress() {
    trace.getTracer('test').startSpan('progress').end();
    posted ??= fetch(other.url, { method: 'POST' });
  }

  const api = resilience.guardAxios(axios.create({ proxy: false, [callback]: onProgress }));
  await resilience.run({}, async () => {
    await api.put(orders.url, 'parcel');
    await other.received(1);
    await posted;
  });

  expect(watched).toEqual([new URL(other.url).host]);
  expect(spans.map(({ name }) => name)).toContain('progress');
});

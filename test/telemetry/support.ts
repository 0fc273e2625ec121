import { text } from 'node:stream/consumers';
import { context, metrics, propagation, trace } from '@opentelemetry/api';
import { NodeSDK } from '@opentelemetry/sdk-node';
import express from 'express';
import { onTestFinished } from 'vitest';
import { nextEvent, serve } from '../support/harness.ts';

export const PRELOAD = ['--import', 'muruna/otel'];

export function fixture(name) {
  return new URL(`fixtures/${name}`, import.meta.url);
}

/** Runs the real SDK until the test ends, and gives the list that ended spans join. */
export function startSdk(options = {}) {
  const spans = [];
  const collector = { onStart() {}, onEnd: (span) => spans.push(span), async forceFlush() {}, async shutdown() {} };
  const quiet = { autoDetectResources: false, metricReaders: [], logRecordProcessors: [] };
  new NodeSDK({ ...quiet, spanProcessors: [collector], ...options }).start();
  onTestFinished(() => {
    for (const api of [trace, metrics, context, propagation]) api.disable();
  });
  return spans;
}

/** Serves the routes that `addRoutes` adds. The function that it gives resolves once a request is recorded. */
export async function serveRoutes(resilience, addRoutes, options = {}) {
  const app = express().use(resilience.middleware(options));
  addRoutes(app);
  const url = await serve(app.use(resilience.errorHandler()));
  const send = async (path, init) => {
    const recorded = nextEvent(resilience, 'request');
    const reply = await fetch(url + path, init).catch(() => undefined);
    await reply?.arrayBuffer().catch(() => undefined);
    await recorded;
    return reply;
  };
  return Object.assign(send, { url });
}

function attributesOf({ attributes = [] }) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
}

/** A loopback OTLP receiver. `env` points a program at it. */
export async function otlpReceiver() {
  const received = { bodies: [], paths: [], spans: [], metrics: [] };
  const url = await serve(
    express().use(async (req, res) => {
      const body = await text(req);
      const { resourceSpans = [], resourceMetrics = [] } = JSON.parse(body);
      received.bodies.push(body);
      received.paths.push(req.path);
      for (const { resource, scopeSpans } of resourceSpans) {
        const service = attributesOf(resource)['service.name'];
        const spans = scopeSpans.flatMap((scope) => scope.spans);
        received.spans.push(...spans.map((span) => ({ ...span, service, attributes: attributesOf(span) })));
      }
      for (const metric of resourceMetrics.flatMap((one) => one.scopeMetrics).flatMap((scope) => scope.metrics)) {
        const { dataPoints } = metric.sum ?? metric.gauge ?? metric.histogram;
        received.metrics.push(
          ...dataPoints.map((point) => ({ ...point, name: metric.name, labels: attributesOf(point) })),
        );
      }
      res.json({});
    }),
  );
  // With this delay, spans arrive only if something flushes them.
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_BSP_SCHEDULE_DELAY: '600000',
  };
  return Object.assign(received, { url, env });
}

export function logLines(program) {
  return program.output
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
}

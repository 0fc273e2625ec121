// What the source relies on that pino, prom-client and OpenTelemetry do not document. See docs/architecture.md.

import { createRequire } from 'node:module';
import { createContextKey, metrics, ROOT_CONTEXT, SpanKind, trace } from '@opentelemetry/api';
import { pino } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

describe('pino', () => {
  test('calls the mixin that a child holds under the symbol pino.mixin, with that child, and not for its parent', () => {
    const lines = [];
    const parent = pino({ base: null, timestamp: false }, { write: (line) => lines.push(JSON.parse(line)) });
    const key = Object.getOwnPropertySymbols(parent).find(({ description }) => description === 'pino.mixin');
    const child = parent.child({});
    const grandchild = child.child({});
    child[key] = (_fields, _level, logger) => ({ isGrandchild: logger === grandchild });
    for (const logger of [parent, child, grandchild]) logger.info('line');
    expect(lines.map(({ isGrandchild }) => isGrandchild)).toEqual([undefined, false, true]);
  });

  test.each(['errorKey', 'messageKey'])('keeps its %s under a symbol of that name', (name) => {
    const given = { errorKey: 'e', messageKey: 'm' };
    const logger = pino(given);
    const key = Object.getOwnPropertySymbols(logger).find(({ description }) => description === `pino.${name}`);
    expect({ [name]: logger[key] }).toMatchObject({ [name]: given[name] });
  });
});

describe('prom-client', () => {
  test('a registry prints what get() gives for each entry of its getMetricsAsArray(), with its default labels', async () => {
    const registry = new Registry(Registry.OPENMETRICS_CONTENT_TYPE);
    registry.setDefaultLabels({ zone: 'a' });
    const exemplar = { labelSet: { trace_id: 'a' }, value: 0.5, timestamp: 1 };
    const values = [{ metricName: 'wait_bucket', labels: { le: 1 }, value: 2, exemplar }];
    const metric = { name: 'wait', get: () => ({ name: 'wait', help: 'Waits.', type: 'histogram', values }) };
    const view = Object.assign(Object.create(registry), { getMetricsAsArray: () => [metric] });
    expect(await view.metrics()).toContain('\nwait_bucket{le="1",zone="a"} 2 # {trace_id="a"} 0.5 1\n');
    expect((await view.getMetricsAsJSON())[0].values[0].labels).toEqual({ le: 1, zone: 'a' });
  });

  test("collectDefaultMetrics goes through the registry's own registerMetric", () => {
    const register = new Registry();
    const registerMetric = vi.spyOn(register, 'registerMetric');
    collectDefaultMetrics({ register });
    expect(registerMetric.mock.calls.map(([{ name }]) => name)).toContain('process_cpu_seconds_total');
  });
});

describe('OpenTelemetry', () => {
  const fromSdk = createRequire(createRequire(import.meta.url).resolve('@opentelemetry/sdk-node'));
  const { BasicTracerProvider } = fromSdk('@opentelemetry/sdk-trace-base');
  const { MeterProvider } = fromSdk('@opentelemetry/sdk-metrics');
  const { setRPCMetadata, suppressTracing } = fromSdk('@opentelemetry/core');

  test('the API keeps what an SDK registers under a global symbol', () => {
    const registered = () => globalThis[Symbol.for('opentelemetry.js.api.1')];
    const [tracers, meters] = [new BasicTracerProvider(), new MeterProvider()];
    expect(registered()?.trace).toBeUndefined();
    trace.setGlobalTracerProvider(tracers);
    metrics.setGlobalMeterProvider(meters);
    onTestFinished(() => [trace, metrics].forEach((api) => void api.disable()));
    expect(registered().trace.getDelegate()).toBe(tracers);
    expect(registered().metrics).toBe(meters);
  });

  test('the SDK keeps suppression and the server span under the context keys that we name', () => {
    const key = (name) => createContextKey(`OpenTelemetry SDK Context Key ${name}`);
    const metadata = { type: 'http' };
    expect(suppressTracing(ROOT_CONTEXT).getValue(key('SUPPRESS_TRACING'))).toBe(true);
    expect(setRPCMetadata(ROOT_CONTEXT, metadata).getValue(key('RPC_METADATA'))).toBe(metadata);
  });

  test("the SDK's span shows its kind", () => {
    const span = new BasicTracerProvider().getTracer('test').startSpan('GET', { kind: SpanKind.SERVER });
    expect(span.kind).toBe(SpanKind.SERVER);
  });
});

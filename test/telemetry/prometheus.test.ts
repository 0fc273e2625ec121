import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { Counter, collectDefaultMetrics } from 'prom-client';
import { expect, test, vi } from 'vitest';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { freePort, scratchFolder, start } from '../support/processes.ts';
import { describeWith, findProgram } from '../support/programs.ts';
import { serveRoutes, startSdk } from './support.ts';

async function startPrometheus(targetUrl) {
  const folder = scratchFolder();
  const address = `127.0.0.1:${await freePort()}`;
  const job = { job_name: 'app', scrape_interval: '1s', static_configs: [{ targets: [new URL(targetUrl).host] }] };
  writeFileSync(join(folder, 'config.yml'), JSON.stringify({ scrape_configs: [job] }));
  const flags = ['--config.file=config.yml', '--storage.tsdb.path=data', '--enable-feature=exemplar-storage'];
  start(findProgram('prometheus'), [...flags, `--web.listen-address=${address}`], { cwd: folder });
  return async (path, query) =>
    (await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams({ query })}`)).json()).data;
}

describeWith('prometheus', 'promtool')('with a real Prometheus', () => {
  test("latency leads to its trace, and the application's metrics keep their names", { timeout: 90_000 }, async () => {
    const spans = startSdk();
    const { resilience } = instance();
    collectDefaultMetrics({ register: resilience.registry });
    new Counter({ name: 'orders', help: 'Mine.', registers: [resilience.registry] }).inc();
    const shipping = resilience.client({ name: 'shipping', baseUrl: (await fakeUpstream()).url });
    const send = await serveRoutes(resilience, (app) =>
      app.get(/^\/"odd\\?|quote$/, async (_req, res) => res.json(await shipping.get('/'))),
    );
    await send('/quote');
    const ask = await startPrometheus(await serve(express().use(resilience.ops())));

    const exemplars = async (name) => (await ask('query_exemplars', name)).flatMap((series) => series.exemplars);
    const [client, server] = spans.map((span) => {
      const { traceId, spanId } = span.spanContext();
      return [{ labels: { trace_id: traceId, span_id: spanId } }];
    });
    await vi.waitFor(
      async () => {
        expect(await exemplars('http_server_request_duration_seconds_bucket')).toMatchObject(server);
        expect(await exemplars('http_client_request_duration_seconds_bucket')).toMatchObject(client);
        const query = 'up + on() orders + on() muruna_requests_total{outcome="success"}';
        expect((await ask('query', query)).result[0].value[1]).toBe('3');
      },
      { timeout: 80_000, interval: 500 },
    );
  });

  test('promtool finds nothing wrong with a scrape', async () => {
    const { resilience } = instance();
    await resilience.policy({ name: 'db' }).run(() => 1);
    const promtool = start(findProgram('promtool'), ['check', 'metrics']);
    promtool.child.stdin.end(await resilience.registry.metrics());
    expect([await promtool.exited, promtool.output]).toEqual([0, '']);
  });
});

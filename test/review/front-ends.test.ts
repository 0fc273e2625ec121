// Stand-ins for Thanos's query front end and for Mimir, as their manuals describe them, before a real Prometheus.
import express from 'express';
import { beforeAll, expect, test } from 'vitest';
import { muruna } from '../control/support.ts';
import { serve } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { END, History } from './history.ts';

const ODD_JOB = 'a"b\\c/d} e';
const between = (from, to) => (minute) => minute >= from && minute < to;

/** Two tenants have a service of the same name. Mimir gives `__tenant_id__` when a query spans them. */
function tenants() {
  const history = new History(60, 0.25);
  const service = (target, failingAt, scrapeEvery = 0.25) => {
    const gauge = (name, labels, valueAt) => history.gauge(name, { ...target, instance: 'one' }, labels, valueAt);
    const counter = (name, labels, perMinuteAt) =>
      history.counter(name, { ...target, instance: 'one' }, labels, (minute) =>
        minute % scrapeEvery ? 0 : (perMinuteAt(minute) * scrapeEvery) / history.every,
      );
    gauge('muruna_draining', {}, () => 0);
    counter('muruna_requests_total', { outcome: 'success' }, (minute) => 1000 - failingAt(minute));
    counter('muruna_requests_total', { outcome: 'error' }, failingAt);
    return { gauge, counter };
  };
  const [a, b] = ['a', 'b'].map((__tenant_id__) => ({ __tenant_id__, job: 'shop' }));
  const outage = (minute) => 400 * between(10, 20)(minute);
  const { gauge, counter } = service(a, outage);
  const route = { http_request_method: 'POST', http_route: '/graphql', operation: 'GetCart' };
  counter(
    'http_server_request_duration_seconds_count',
    { ...route, http_response_status_code: 200, error_type: 'x' },
    outage,
  );
  const stock = { kind: 'client', dependency: 'stock' };
  gauge('muruna_breaker_state', { ...stock, state: 'open' }, (minute) => +between(11, 19)(minute));
  const unnamed = { ...stock, scope: 'endpoint', endpoint: 'unnamed', state: 'open' };
  gauge('muruna_endpoint_breakers_open', unnamed, (minute) => +(between(10, 21)(minute) || between(30, 32)(minute)));
  gauge('muruna_replica_state', { ...stock, replica: 'http://s1', state: 'out' }, (minute) => +between(9, 22)(minute));
  gauge('muruna_setting_overridden', { path: 'routes.GET /v1.2/search.off' }, between(40, 42));
  gauge('muruna_setting_overridden', { path: 'instances.web-3.eu.drained' }, between(45, 99));
  gauge('muruna_store_healthy', {}, (minute) => +!between(50, 51)(minute));

  service(b, (minute) => 500 * (minute >= 50), 1);
  history.gauge('ALERTS', b, { alertname: 'Burn', alertstate: 'firing' }, between(53, 99));
  service({ __tenant_id__: 'b', job: ODD_JOB }, () => 4);
  history.gauge('muruna_draining', { ...a, instance: 'two' }, {}, (minute) => minute < 6 && +(minute >= 5));
  return history;
}

describeWith('prometheus', 'promtool')('behind a query front end', () => {
  let prometheus;
  beforeAll(async () => {
    prometheus = await tenants().serve();
  }, 60_000);

  async function ask(form) {
    const body = new URLSearchParams(form);
    return (await fetch(`${prometheus}/api/v1/query_range`, { method: 'POST', body })).json();
  }
  const standIn = (path, handler) => serve(express().post(`${path}/api/v1/query_range`, express.urlencoded(), handler));
  const thanos = (deadStore) =>
    standIn('', async ({ body }, res) => {
      if (deadStore && body.partial_response === 'false')
        return res.status(500).json({ status: 'error', error: deadStore });
      const aligned = (time) => Math.floor(time / body.step) * body.step;
      const reply = await ask({ ...body, start: aligned(body.start), end: aligned(body.end) });
      res.json({ ...reply, warnings: deadStore && [deadStore] });
    });
  const mimir = () =>
    standIn('/prometheus', async (req, res) => {
      const tenant = req.get('X-Scope-OrgID');
      if (!tenant) return res.status(401).send('no org id');
      res.json(tenant === 'a|b' ? await ask(req.body) : { status: 'success', data: { result: [] } });
    });
  const run = (command, url, ...more) =>
    muruna([command, '--prometheus', url, '--since', '1h', '--until', new Date(END + 10_000).toISOString(), ...more]);

  test('timeline tells of errors, replicas and switches, at the same times as without Thanos', async () => {
    const { stdout } = await run('timeline', await thanos());
    expect(stdout).toBe((await run('timeline', prometheus)).stdout);
    expect(stdout).toMatchInlineSnapshot(`
      "From 2025-03-14T11:00:00Z to 2025-03-14T12:00:00Z. Times can be late by one scrape and 15s.

      | Time (UTC) | Service | What happened |
      | --- | --- | --- |
      | 2025-03-14 11:05:00 | \`a/shop\` | Instance \`two\` began to shut down. |
      | 2025-03-14 11:09:00 | \`a/shop\` | Replica \`http://s1\` of \`stock\` was left out. |
      | 2025-03-14 11:10:00 | \`a/shop\` | Errors began, mostly on \`POST /graphql GetCart\`. |
      | 2025-03-14 11:11:00 | \`a/shop\` | The breaker for \`stock\` opened. |
      | 2025-03-14 11:19:15 | \`a/shop\` | The breaker for \`stock\` was closed on every instance. |
      | 2025-03-14 11:19:45 | \`a/shop\` | Errors ended. In all, 4,000 requests failed or were shed (40%). |
      | 2025-03-14 11:22:15 | \`a/shop\` | Replica \`http://s1\` of \`stock\` was no longer left out. |
      | 2025-03-14 11:30:00 | \`a/shop\` | A breaker for part of \`stock\` opened. While it is open, muruna status names the part. |
      | 2025-03-14 11:32:15 | \`a/shop\` | A breaker for part of \`stock\` was closed on every instance. |
      | 2025-03-14 11:40:00 | \`a/shop\` | Route \`GET /v1.2/search\` was switched off. |
      | 2025-03-14 11:42:15 | \`a/shop\` | Route \`GET /v1.2/search\` was switched on again. |
      | 2025-03-14 11:45:00 | \`a/shop\` | Instance \`web-3.eu\` was drained. |
      | 2025-03-14 11:50:00 | \`a/shop\` | Redis was lost. |
      | 2025-03-14 11:50:00 | \`b/shop\` | Errors began. |
      | 2025-03-14 11:51:00 | \`a/shop\` | Redis was back. |
      | 2025-03-14 11:53:00 | \`b/shop\` | Alert \`Burn\` fired. |
      | 2025-03-14 12:00:00 | \`a/shop\` | Instance \`web-3.eu\` was still drained. |
      | 2025-03-14 12:00:00 | \`b/shop\` | Errors may still be going on. So far, 5,500 requests failed or were shed (50%). |
      | 2025-03-14 12:00:00 | \`b/shop\` | Alert \`Burn\` was still firing. |
      "
    `);
  }, 60_000);

  test('stray failures do not hide when an outage began, nor does a restart change its count', async () => {
    const history = new History(60, 0.25);
    const target = { job: 'quiet', instance: 'one' };
    history.gauge('muruna_draining', target, {}, () => 0);
    history.counter('muruna_requests_total', target, { outcome: 'success' }, () => 200);
    let failures = 0;
    history.gauge('muruna_requests_total', target, { outcome: 'shed' }, (minute) => {
      if (minute === 32) failures = 0;
      failures += between(30, 35)(minute) ? 10 : minute % 4 === 0;
      return failures;
    });
    const { events } = JSON.parse((await run('timeline', await history.serve(), '--json')).stdout);
    expect(events.map(({ at, text }) => `${at.slice(11, 19)} ${text}`)).toEqual([
      '11:30:00 Errors began.',
      expect.stringMatching(/^11:34:45 Errors ended. In all, 200 requests/),
    ]);
  }, 60_000);

  test('review finds the services when its range is rounded down by over half a step', async () => {
    const until = new Date(END - 300_000).toISOString();
    const { stdout } = await run('review', await thanos(), '--until', until, '--service', 'shop', '--json');
    expect(JSON.parse(stdout).services.map(({ service }) => service)).toEqual(['a/shop', 'b/shop']);
  }, 60_000);

  test('with a store down, review stops, and timeline warns once and says so in its text', async () => {
    const url = await thanos('store eu is down');
    expect(await run('review', url)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('store eu is down'),
    });
    const { stdout, stderr } = await run('timeline', url, '--service', ODD_JOB);
    expect(stderr.trim()).toBe('Prometheus warns: store eu is down');
    expect(stdout).toMatch(/rows may be missing.*saw no errors/);
  }, 60_000);

  test("Mimir's tenants stay apart, and --service leaves out the alerts of others", async () => {
    const url = `${await mimir()}/prometheus/`;
    const { events } = JSON.parse(
      (await run('timeline', url, '--tenant', 'a, b', '--service', 'a/shop', '--json')).stdout,
    );
    expect(new Set(events.map(({ service }) => service))).toEqual(new Set(['a/shop']));
    expect((await run('timeline', url, '--tenant', 'a|b', '--service', 'b/shop')).stdout).toContain('`Burn` fired');
  }, 60_000);

  test.each([
    ['no tenant', '/prometheus', [], /401.*--tenant/],
    ['a wrong tenant', '/prometheus', ['--tenant', 'c'], /is --tenant right/],
    ['an impossible tenant', '/prometheus', ['--tenant', 'a\nb'], /such as team-a/],
    ['no path', '', ['--tenant', 'a'], /404.*\/prometheus/],
    ['a wrong service', '/prometheus', ['--tenant', 'a,b', '--service', 'shp'], /no service shp.*a\/shop/],
  ])('%s gets its cure', async (_, path, args, cure) => {
    expect((await run('timeline', `${await mimir()}${path}`, ...args)).stderr).toMatch(cure);
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { listen } from '../../demo/src/rig/listen.ts';
import { freePort, scratchFolder, start } from '../../test/support/processes.ts';
import { describeWith, findProgram } from '../../test/support/programs.ts';
import { DEFAULT_FILES } from './files.ts';

const SHIPPING = { kind: 'client', dependency: 'shipping' };

/** The receiver that each alert should reach, or `nobody`. */
const ALERTS = [
  ['page', 'AvailabilityBurn', 'page'],
  ['nobody', 'AvailabilityBurn', 'ticket'],
  ['ticket', 'AvailabilityBurn', 'ticket', { namespace: 'staging' }],
  ['ticket', 'AvailabilityBurn', 'ticket', { cluster: 'us' }],
  ['ticket', 'LatencyBurn', 'ticket'],
  ['page', 'BreakerOpen', 'page', SHIPPING],
  ['nobody', 'EndpointBreakerOpen', 'page', SHIPPING],
  ['nobody', 'FallbacksHidingOutage', 'ticket', SHIPPING],
  ['page', 'EndpointBreakerOpen', 'page', { ...SHIPPING, dependency: 'payment' }],
  ['nobody', 'FallbacksHidingOutage', 'ticket', { ...SHIPPING, dependency: 'payment' }],
  ['page', 'ServiceSilent', 'page', { job: 'dead', missing: 'metrics' }],
  ['page', 'InstanceRestarting', 'page', { job: 'dead' }],
  ['nobody', 'ServiceSilent', 'page', { job: 'dead', missing: 'requests' }],
  ['nobody', 'LatencyBurn', 'page', { job: 'dead' }],
].map(([receiver, name, severity, labels], id) => ({
  receiver,
  labels: { id: `${id}`, alertname: `Muruna${name}`, severity, job: 'shop', namespace: 'live', ...labels },
}));

/** Runs the shipped configuration, with a webhook in each receiver and shorter waits. */
async function startAlertmanager(webhook) {
  const config = parse(DEFAULT_FILES['alertmanager/alertmanager.yml']);
  for (const receiver of config.receivers) receiver.webhook_configs = [{ url: webhook }];
  for (const route of config.route.routes) route.group_wait = '2s';
  const folder = scratchFolder();
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(folder, 'config.yml'), JSON.stringify(config));
  const flags = ['--config.file=config.yml', '--storage.path=data', '--cluster.listen-address='];
  const program = start(findProgram('prometheus-alertmanager'), [...flags, `--web.listen-address=${address}`], {
    cwd: folder,
  });
  await program.waitFor(/Listening on/);
  return `http://${address}/api/v2/alerts`;
}

describeWith('prometheus-alertmanager')('with Alertmanager', () => {
  test("a service's pages share one notification, tickets go apart, and what another alert explains goes to nobody", async () => {
    const notifications = [];
    const webhook = await listen(async (req, res) => {
      notifications.push(await json(req));
      res.end();
    });
    onTestFinished(webhook.close);
    const url = await startAlertmanager(webhook.url);
    const body = JSON.stringify(ALERTS.map(({ labels }) => ({ labels })));
    await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });

    const reached = (id) => notifications.find(({ alerts }) => alerts.some(({ labels }) => labels.id === id))?.receiver;
    const outcomes = () => ALERTS.map(({ labels }) => ({ receiver: reached(labels.id) ?? 'nobody', labels }));
    await vi.waitFor(() => expect(outcomes()).toEqual(ALERTS), 20_000);

    const inhibited = await (await fetch(`${url}?active=false`)).json();
    expect(inhibited).toHaveLength(ALERTS.filter(({ receiver }) => receiver === 'nobody').length);
    expect(notifications.filter(({ receiver }) => receiver === 'page')).toHaveLength(2);
  });
});

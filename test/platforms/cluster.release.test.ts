import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import request from 'supertest';
import { expect, onTestFinished, test } from 'vitest';
import { sampleIn } from '../support/harness.ts';
import { freePort, run, scratchFolder, start } from '../support/processes.ts';
import { eventually, startRedis } from '../support/redis.ts';

const TOKEN = 'f3a1c07be94d4285a6c1d7e0b2f95a38';
const PM2 = createRequire(import.meta.url).resolve('pm2/bin/pm2');
const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** Each request is on a new connection, and so goes to the next worker. */
const at = (port) => request(`http://127.0.0.1:${port}`);

async function startWorkers(launch, settings) {
  const env = {
    PORT: await freePort(),
    OPS_PORT: await freePort(),
    MURUNA_TOKEN: TOKEN,
    TMPDIR: scratchFolder(),
    ...settings,
  };
  const program = launch(env);
  // Workers end with their primary.
  onTestFinished(() => program.stop());
  const pids = () => [...program.output.matchAll(/worker (\d+) listens/g)].map(([, pid]) => Number(pid));
  await eventually(() => expect(pids().length, program.output).toBe(2), 40_000);
  const authorised = (call) => call.auth(TOKEN, { type: 'bearer' }).then(({ body }) => body);
  const ops = () => at(env.OPS_PORT);
  return {
    program,
    pids,
    ops,
    visit: async (times) =>
      (await Promise.all(Array.from({ length: times }, () => at(env.PORT).get('/')))).map(({ body }) => body),
    scrape: async () => (await ops().get('/metrics')).text,
    status: () => authorised(ops().get('/control/status')),
    change: (command) => authorised(ops().post('/control/changes').send(command)),
    audit: () => authorised(ops().get('/control/audit')),
    said: (text) => program.output.split(text).length - 1,
  };
}

const nodeCluster =
  (workers = [{}, {}]) =>
  (env) =>
    start(process.execPath, [fixture('primary.mjs')], { env: { ...env, WORKERS: JSON.stringify(workers) } });

const byWorker = (text) => [0, 1].map((worker) => sampleIn(text, 'muruna_requests_total', { worker }));
const SEARCH_OFF = { command: 'feature', name: 'search', enabled: false };

async function expectOneService({ visit, scrape, change, status, ops }, summary) {
  await visit(10);
  for (const text of [await scrape(), await scrape()]) expect(sampleIn(text, 'muruna_requests_total')).toBe(10);
  for (const path of ['/readyz', '/readyz', '/console/']) await ops().get(path).expect(200);
  await eventually(async () => expect((await status()).instances).toHaveLength(2));
  expect((await change(SEARCH_OFF)).reach.summary).toBe(summary);
  expect((await visit(4)).map(({ isOn }) => isOn)).not.toContain(true);
}

const WITHOUT_REDIS =
  "Applied on 2 of this cluster's 2 workers. The service has no Redis, so repeat the change on any other host.";

test('under node:cluster, the workers are one service, also when one restarts', async () => {
  const service = await startWorkers(nodeCluster());
  const { scrape, status, change, pids, visit, said } = service;
  await expectOneService(service, WITHOUT_REDIS);
  expect(said('each worker of a cluster has its own limits')).toBe(2);
  const openMetrics = await service
    .ops()
    .get('/metrics')
    .accept('application/openmetrics-text')
    .buffer()
    .responseType('blob');
  expect(sampleIn(String(openMetrics.body), 'muruna_requests_total')).toBe(14);

  const before = byWorker(await scrape());
  process.kill(pids()[0], 'SIGKILL');
  await eventually(() => expect(pids()).toHaveLength(3));
  expect([
    [0, before[1]],
    [before[0], 0],
  ]).toContainEqual(byWorker(await scrape()));
  await eventually(async () => expect((await visit(4)).map(({ isOn }) => isOn)).not.toContain(true));
  expect(await status()).toMatchObject({ redis: 'none', overrides: [{ value: false }] });

  const { reach } = await change({ command: 'undo' });
  expect(reach.applied).toHaveLength(2);
  expect((await visit(4)).map(({ isOn }) => isOn)).not.toContain(false);
  expect((await service.audit()).entries.map(({ action }) => action)).toEqual(['undo', 'set']);

  expect(await service.program.stop('SIGTERM')).toBe(0);
  expect(said('shutdown: stopped')).toBe(2);
}, 90_000);

test('with Redis, an override reaches every worker, and nothing is warned of', async () => {
  const service = await startWorkers(nodeCluster(), { REDIS: (await startRedis()).url });
  await expectOneService(service, 'Applied on all 2 instances.');
  expect(service.said('cluster')).toBe(0);
}, 90_000);

test('workers on ports of their own are not counted twice, and one that is stuck is named', async () => {
  const ports = [await freePort(), await freePort()];
  const service = await startWorkers(nodeCluster(ports.map((port) => ({ OPS_PORT: port }))), { OPS_PORT: ports[0] });
  const total = async (port) => sampleIn((await at(port).get('/metrics')).text, 'muruna_requests_total');
  await service.visit(10);
  await total(ports[0]);
  expect((await total(ports[1])) + (await total(ports[0]))).toBe(10);

  const { instances } = await service.status();
  const stuck = service.pids().find((pid) => !instances[0].id.includes(`-${pid}-`));
  process.kill(stuck, 'SIGSTOP');
  try {
    const [{ reach }] = await Promise.all([service.change(SEARCH_OFF), service.scrape()]);
    expect(reach.summary).toMatch(
      new RegExp(`^Applied on 1 of this cluster's 2 workers. Not confirmed by: .*-${stuck}-`),
    );
    await eventually(() => expect(service.said('did not answer, so a scrape lacks its figures')).toBe(1));
  } finally {
    process.kill(stuck, 'SIGCONT');
  }
}, 90_000);

test('workers that cannot meet serve all the same, and each says once that figures are lost', async () => {
  const service = await startWorkers(nodeCluster(), { TMPDIR: fixture('worker.mjs') });
  for (let scrapes = 0; scrapes < 4; scrapes++)
    expect(sampleIn(await service.scrape(), 'muruna_requests_total')).toBe(0);
  expect(service.said("a scrape holds one worker's figures only")).toBe(2);
}, 90_000);

test('under PM2, the workers are one service, which stays ready and keeps its overrides through a reload', async () => {
  // These two keep PM2 from asking its makers for a newer version.
  const pm2Env = { PM2_HOME: scratchFolder(), PM2_DISCRETE_MODE: 'true', PM2_DISABLE_VERSION_CHECK: 'true' };
  const service = await startWorkers(
    (env) => {
      const config = join(pm2Env.PM2_HOME, 'ecosystem.json');
      const app = {
        name: 'checkout',
        script: fixture('worker.mjs'),
        exec_mode: 'cluster',
        instances: 2,
        listen_timeout: 30_000,
      };
      writeFileSync(config, JSON.stringify({ apps: [{ ...app, kill_timeout: 10_000, env }] }));
      // The daemon is this child, so ending it leaves nothing behind.
      return start(process.execPath, [PM2, 'start', config, '--no-daemon'], { env: pm2Env });
    },
    { DELAY_MS: 1000 },
  );
  await expectOneService(service, WITHOUT_REDIS);
  expect(service.said('PM2 kills this process 10000 ms after its signal')).toBe(2);

  let reloaded;
  void run(process.execPath, [PM2, 'reload', 'checkout'], { env: pm2Env }).then((result) => {
    reloaded = result;
  });
  const readiness = new Set();
  while (reloaded === undefined) {
    // A connection that a worker holds when it exits is reset, which is no answer.
    await service
      .ops()
      .get('/readyz')
      .timeout(2000)
      .then(
        ({ status }) => readiness.add(status),
        () => undefined,
      );
    await sleep(50);
  }
  expect(reloaded.code).toBe(0);
  expect([...readiness]).toEqual([200]);
  await eventually(() => expect(service.pids()).toHaveLength(4));
  const visits = await service.visit(4);
  expect(visits.map(({ isOn }) => isOn)).not.toContain(true);
  expect(sampleIn(await service.scrape(), 'muruna_requests_total')).toBe(4);
}, 120_000);

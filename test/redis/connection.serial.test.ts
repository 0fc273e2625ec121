import { readFileSync } from 'node:fs';
import express from 'express';
import { Cluster, Redis } from 'ioredis';
import { createResilience } from 'muruna';
import { expect, onTestFinished, test } from 'vitest';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';
import { freePort, run, scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startCluster, startRedis } from '../support/redis.ts';
import { expectPaidOnce, loginsAdmitted, startFleet, untilConnected } from './fleet.ts';

async function limitedService(redis, options = {}, service = 'shop') {
  const { resilience, logs } = instance({ service, redis, clock: undefined });
  const connected = nextEvent(resilience, 'store');
  const limit = resilience.rateLimit({
    name: 'login',
    limit: 3,
    windowMs: 600_000,
    keyGenerator: (req) => req.get('x-user'),
    ...options,
  });
  const url = await serve(
    express().get('/login', limit, (req, res) => res.status(Number(req.query.status ?? 200)).end()),
  );
  const login = (user = 'ada', query = '') => fetch(`${url}/login${query}`, { headers: { 'x-user': user } });
  return { resilience, logs, url, limit, login, ...(await connected) };
}

const health = (service, isHealthy) => nextEvent(service.resilience, 'store', (event) => event.isHealthy === isHealthy);

test.each(['localhost:6379', 'http://cache', 'redis://:hunter2@cache/zero', { host: 'cache' }])(
  'redis: %j is refused at start-up, without being quoted',
  (redis) => {
    const create = () => createResilience({ service: 'shop', redis });
    expect(create).toThrow(/redis must be a URL such as/);
    expect(create).not.toThrow(/hunter2/);
  },
);

describeWith('redis-server', 'openssl')('a limit on Redis', () => {
  test('is shared from the very first request, and by instances of one service only', async () => {
    const redis = await startRedis();
    const fleet = await startFleet(2, redis.url);

    expect(await loginsAdmitted(fleet, 'ada')).toBe(3);
    expect((await (await limitedService(redis.url, {}, 'other')).login('ada')).status).toBe(200);
    expect(String(await redis.call('KEYS', '*'))).not.toContain('ada');
  });

  test('works over TLS with a password and the documented least privilege', async () => {
    const [folder, port] = [scratchFolder(), await freePort()];
    const [cert, key] = [`${folder}/cert.pem`, `${folder}/key.pem`];
    const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=IP:127.0.0.1'];
    await run('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject]);
    const redis = await startRedis(
      '--tls-port',
      port,
      '--tls-cert-file',
      cert,
      '--tls-key-file',
      key,
      '--tls-auth-clients',
      'no',
    );
    const [, rules] = /^ACL SETUSER checkout (.*)$/m.exec(readFileSync('docs/reference/redis.md', 'utf8'));
    await redis.call(
      'ACL',
      'SETUSER',
      'shop',
      ...rules.replace('checkout', 'shop').replace('PASSWORD', 'p@ss').split(' '),
    );

    const fleet = await startFleet(2, `rediss://shop:p%40ss@127.0.0.1:${port}/2`, { NODE_EXTRA_CA_CERTS: cert });
    await untilConnected(fleet);

    expect(await loginsAdmitted(fleet)).toBe(3);
    await expectPaidOnce(fleet, ['order'], 50_000);
    expect(await redis.call('ACL', 'LOG')).toEqual([]);
  });

  test('names a wrong password as the cause, and never logs it', async () => {
    const redis = await startRedis('--requirepass', 'right');
    const service = await limitedService(`redis://:hunter2@127.0.0.1:${redis.port}`);

    expect((await service.login()).status).toBe(200);
    expect(service.reason).toMatch(/WRONGPASS/);
    expect(JSON.stringify(service.logs)).not.toContain('hunter2');
  });

  test("uses a copy of the application's client, and leaves that client open", async () => {
    const redis = await startRedis();
    const client = new Redis(redis.url, { keyPrefix: 'app:' });
    onTestFinished(() => client.disconnect());
    const service = await limitedService(client);

    await service.login();
    await service.resilience.close();

    expect(await client.keys('app:muruna:v1:shop:limit:*')).toHaveLength(1);
  });

  test('takes a Cluster client, and spreads clients over its nodes', async () => {
    const { nodes } = await startCluster();
    const service = await limitedService(
      new Cluster([{ host: '127.0.0.1', port: nodes[0].port }], { lazyConnect: true }),
    );

    await Promise.all(Array.from({ length: 60 }, (_, user) => service.login(`user${user}`)));

    const counts = await Promise.all(nodes.map(async (node) => (await node.call('KEYS', '*:limit:*')).length));
    expect(Math.min(...counts)).toBeGreaterThan(5);
    expect(counts[0] + counts[1] + counts[2]).toBe(60);
  });

  test('refunds a success, so that only failed logins count', async () => {
    const service = await limitedService((await startRedis()).url, { skipSuccessfulRequests: true });
    const statuses = [];
    for (const status of [200, 200, 200, 200, 401, 401, 401, 200])
      statuses.push((await service.login('ada', `?status=${status}`)).status);
    expect(statuses).toEqual([200, 200, 200, 200, 401, 401, 401, 429]);
  });

  test('is not counted late by a Redis that thaws, which is sent no requests meanwhile', async () => {
    const redis = await startRedis();
    const service = await limitedService(redis.url, { limit: 100 });
    await service.login();
    await redis.call('CONFIG', 'RESETSTAT');

    redis.freeze();
    for (let login = 0; login < 50; login++) expect((await service.login()).status).toBe(200);
    expect(await metric(service.resilience, 'muruna_store_healthy')).toBe(0);
    const recovered = health(service, true);
    redis.thaw();
    await recovered;

    expect((await service.limit.getKey('ada')).totalHits).toBe(1);
    expect(Number(/cmdstat_evalsha:calls=(\d+)/.exec(await redis.call('INFO', 'commandstats'))[1])).toBeLessThan(25);
    expect(await metric(service.resilience, 'muruna_store_healthy')).toBe(1);
  });

  test('does not take a busy event loop for a dead Redis', async () => {
    const service = await limitedService((await startRedis()).url, { onStoreFailure: 'refuse', limit: 100 });
    const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
    const blocking = setInterval(() => setImmediate(block), 1);
    onTestFinished(() => clearInterval(blocking));

    for (let login = 0; login < 4; login++) expect((await service.login()).status).toBe(200);
    expect(service.logs.map(({ msg }) => msg)).toEqual(['Redis is available']);
  });

  test.each([
    ['allow', [200, 200, 200, 200]],
    ['refuse', [503, 503, 503, 503]],
    ['local', [200, 200, 200, 429]],
  ])('with onStoreFailure %s answers %j while Redis is down', async (onStoreFailure, expected) => {
    const service = await limitedService(`redis://127.0.0.1:${await freePort()}`, { onStoreFailure });
    const statuses = [];
    for (const _ of expected) statuses.push((await service.login()).status);
    expect(statuses).toEqual(expected);
  });

  test('keeps a refused client refused when Redis is then lost', async () => {
    const redis = await startRedis();
    const service = await limitedService(redis.url);
    expect(await loginsAdmitted([service], 'ada')).toBe(3);

    await Promise.all([health(service, false), redis.kill()]);

    expect(await loginsAdmitted([service], 'ada')).toBe(0);
  });
});

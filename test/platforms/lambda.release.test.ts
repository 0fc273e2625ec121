import { pino } from 'pino';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { fakeUpstream, metric } from '../support/harness.ts';
import { run, startService } from '../support/processes.ts';
import { startRedis } from '../support/redis.ts';
import { slowLink } from '../support/slow-link.ts';
import { ADAPTERS, lambdaFor } from './fixtures/lambda-app.mjs';

/** It starts with T once the process has stopped. */
const stateOf = async (pid) => (await run('ps', ['-o', 'stat=', '-p', String(pid)])).output.trim();

let redis;
beforeAll(async () => {
  redis = await startRedis();
});

describe.each(Object.keys(ADAPTERS))('behind %s', (adapter) => {
  function inThisProcess(options) {
    const logs = [];
    const invoke = lambdaFor(adapter, {
      ...options,
      logger: pino({}, { write: (line) => logs.push(JSON.parse(line)) }),
    });
    onTestFinished(() => invoke.resilience.close());
    const statuses = async (...requests) => {
      const replies = [];
      for (const request of requests) replies.push((await invoke(request)).statusCode);
      return replies;
    };
    return { invoke, statuses, logs };
  }

  test('each request is recorded before its reply, and frees its places', async () => {
    const { invoke, statuses, logs } = inThisProcess();
    const { body, headers } = await invoke({ path: '/plain' });
    expect(JSON.parse(body)).toMatchObject({ body: { item: 1 }, id: headers['x-correlation-id'] });
    expect(await statuses({ path: '/export' }, { path: '/export' }, { path: '/none' })).toEqual([201, 201, 404]);
    expect(logs.map(({ msg }) => msg)).toEqual(Array(4).fill('request completed'));
    expect(await metric(invoke.resilience, 'http_server_active_requests')).toBe(0);
  });

  test('limits count by the source address, and refund once', async () => {
    const { statuses } = inThisProcess();
    const limited = { path: '/limited' };
    expect(await statuses(limited, limited, { ...limited, sourceIp: '192.0.2.2' })).toEqual([201, 429, 201]);
    expect(await statuses({ path: '/login' }, { path: '/login' })).toEqual([201, 201]);
  });

  test('a key is replayed, and refused for another body', async () => {
    const { invoke } = inThisProcess();
    const order = { path: '/orders', key: 'order-1' };
    const { body } = await invoke(order);
    expect(await invoke(order)).toMatchObject({ statusCode: 201, body });
    expect(await invoke({ ...order, body: { item: 2 } })).toMatchObject({ statusCode: 422 });
  });

  test('a client retries, carries the correlation ID, and has its failure answered', async () => {
    const upstream = (await fakeUpstream()).script('reset', { json: { left: 3 } }).always(500);
    const { invoke } = inThisProcess({ upstream: upstream.url });
    const { body, headers } = await invoke({ path: '/stock' });
    expect(body).toBe('{"left":3}');
    expect(upstream.requests[1].headers['x-correlation-id']).toBe(headers['x-correlation-id']);
    expect(await invoke({ path: '/stock' })).toMatchObject({ statusCode: 502 });
  });

  test('a function that is frozen after each reply has left nothing undone in Redis', async () => {
    await redis.call('flushall');
    const link = await slowLink(redis.port, { roundTripMs: 30 });
    const env = { ADAPTER: adapter, REDIS: link.url };
    const frozen = await startService(new URL('fixtures/lambda.mjs', import.meta.url), env);
    const other = inThisProcess({ redis: redis.url });

    for (const [id, path] of ['/orders', '/export', '/login'].entries()) {
      const request = { path, key: 'order-1' };
      frozen.child.kill('SIGCONT');
      frozen.child.stdin.write(`${JSON.stringify({ id, request })}\n`);
      const first = JSON.parse((await frozen.waitFor(new RegExp(`^reply ${id} (.*)\n`, 'm')))[1]);
      const second = await other.invoke(request);
      expect([path, first.statusCode, second.statusCode]).toEqual([path, 201, 201]);
      if (path === '/orders') expect(second.body).toBe(first.body);
      await expect.poll(() => stateOf(frozen.child.pid), { timeout: 10_000 }).toMatch(/^T/);
    }
  });
});

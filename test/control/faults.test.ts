import { injectFault } from 'muruna/testing';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, metric } from '../support/harness.ts';
import { controlled } from './support.ts';

async function faultyClient(options = { allowFaults: true }) {
  const service = await controlled(options);
  const upstream = await fakeUpstream();
  const client = service.resilience.client({ name: 'shipping', baseUrl: upstream.url, retry: false, breaker: false });
  return { ...service, upstream, client };
}

test('no fault can be injected unless the code allows it', async () => {
  const { client, change, set } = await faultyClient({});

  expect(() => injectFault(client, { kind: 'error' })).toThrow('allowFaults: true');
  expect((await change({ command: 'fault', name: 'shipping', fault: {} })).status).toBe(400);
  expect((await set({ 'clients.shipping.fault': {} })).status).toBe(400);
  expect((await set({ 'clients.shipping.fault.kind': 'error' })).status).toBe(400);
  expect((await client.get('/')).status).toBe(200);
});

test.each([
  [
    { kind: 'error', status: 500 },
    { code: 'UPSTREAM_STATUS', upstreamStatus: 500 },
  ],
  [{ kind: 'reset' }, { code: 'UPSTREAM_UNREACHABLE' }],
])('%j fails a call without sending it, is counted, and ends when told', async (fault, error) => {
  const { client, upstream, resilience } = await faultyClient();
  const stop = injectFault(client, fault);

  await expect(client.get('/')).rejects.toMatchObject(error);

  expect(upstream.count).toBe(0);
  expect(await metric(resilience, 'muruna_injected_faults_total', { fault: fault.kind })).toBe(1);
  stop();
  expect((await client.get('/')).status).toBe(200);
});

test('latency delays the work, and past the timeout the work never starts', async () => {
  const { resilience, clock } = instance({ allowFaults: true });
  const db = resilience.policy({ name: 'db', timeoutMs: 1000 });
  const startedAt = [];
  const run = () => db.run(() => startedAt.push(clock.now())).catch(({ code }) => code);

  injectFault(db, { kind: 'latency', latencyMs: 400 });
  const slow = run();
  injectFault(db, { kind: 'latency', latencyMs: 1500 });
  const tooSlow = run();
  await clock.advance(2000);

  expect([await slow, await tooSlow, startedAt]).toEqual([1, 'TIMEOUT', [400]]);
});

test('a fault strikes about its share of attempts', async () => {
  const db = instance({ allowFaults: true }).resilience.policy({ name: 'db', breaker: false });
  injectFault(db, { ratio: 0.2 });
  let struck = 0;

  for (let calls = 0; calls < 2000; calls++) struck += await db.run(() => 0, { fallback: () => 1 });

  expect(Math.abs(struck - 400)).toBeLessThan(120);
});

test('a fault ends after five minutes, and cannot be asked to last over an hour', async () => {
  const { client, clock, change, run } = await faultyClient();
  expect(await run('fault error shipping --share 100%')).toMatch(/Expires in [45]m/);
  expect(await run('status')).toContain('INJECTED FAULT: error');

  await clock.advance(300_000);

  expect((await client.get('/')).status).toBe(200);
  expect(() => injectFault(client, { forMs: 3_600_001 })).toThrow('an hour at most');
  expect((await change({ command: 'fault', name: 'shipping', fault: {}, forMs: 3_600_001 })).status).toBe(400);
});

test('ending a fault that was replaced leaves its successor', async () => {
  const { client } = await faultyClient();
  const stopFirst = injectFault(client, { kind: 'error' });
  injectFault(client, { kind: 'reset' });

  stopFirst();

  await expect(client.get('/')).rejects.toMatchObject({ code: 'UPSTREAM_UNREACHABLE' });
});

test('a mistaken call names its mistake', async () => {
  const { client } = await faultyClient();

  expect(() => injectFault({}, {})).toThrow('takes a client or a policy');
  expect(() => injectFault(client)).toThrow('needs a fault');
  expect(() => injectFault(client, { ratio: 20 })).toThrow('such as 0.5 for 50%');
  expect(() => injectFault(client, { latency: 20 })).toThrow('Did you mean latencyMs?');
});

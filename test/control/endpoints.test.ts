import { expect, test } from 'vitest';
import { fakeUpstream, metric } from '../support/harness.ts';
import { controlled } from './support.ts';

const codeOf = (call) =>
  call.then(
    ({ status }) => status,
    ({ code }) => code,
  );

async function shop(options = {}) {
  const parts = await controlled();
  const upstream = await fakeUpstream();
  const shipping = parts.resilience.client({
    name: 'shipping',
    baseUrl: upstream.url,
    breaker: { failures: 2 },
    ...options,
  });
  const track = (id) => codeOf(shipping.get('/v1.1/track/:id', { params: { id } }));
  const rates = () => codeOf(shipping.get('/rates'));
  await Promise.all([track(0), rates()]);
  return { ...parts, upstream, track, rates };
}

const TRACK = 'GET /v1.1/track/:id';

test('status and a metric say which endpoint is cut off', async () => {
  const { upstream, track, run, resilience } = await shop();
  upstream.always(500);
  for (const id of [1, 2]) await track(id);
  expect(await run('status')).toContain(`shipping: "${TRACK}" is open`);
  expect(
    await metric(resilience, 'muruna_endpoint_breakers_open', { scope: 'endpoint', endpoint: TRACK, state: 'open' }),
  ).toBe(1);
});

test.each([{}, { breaker: false }])('one endpoint is forced open and given back, with %j', async (options) => {
  const { track, rates, run, status } = await shop(options);
  await run('breaker open shipping --endpoint', TRACK);
  expect([await track(1), await rates()]).toEqual(['CIRCUIT_OPEN', 200]);
  await run('breaker auto shipping --endpoint', TRACK);
  expect([await track(1), (await status()).overrides]).toEqual([200, []]);
});

test('an endpoint that is forced closed is called however it fails, unless all calls are forced to stop', async () => {
  const { upstream, track, rates, change } = await shop();
  await change({ command: 'breaker', name: 'shipping', mode: 'close', endpoint: TRACK });
  upstream.always(500);
  const codes = [];
  for (let turn = 0; turn < 5; turn++) codes.push(await track(1));
  upstream.always(200);
  expect([...new Set(codes), await rates()]).toEqual(['UPSTREAM_STATUS', 200]);
  await change({ command: 'breaker', name: 'shipping', mode: 'open' });
  expect(await track(1)).toBe('CIRCUIT_OPEN');
});

test('a mistyped endpoint is refused, with the nearest name', async () => {
  const { cli } = await shop();
  const { code, stderr } = await cli('breaker', 'open', 'shipping', '--endpoint', 'GET /v1.1/trak/:id');
  expect(code).not.toBe(0);
  expect(stderr).toContain(`Did you mean ${TRACK}?`);
});

import { setTimeout } from 'node:timers/promises';
import { requestSignal } from 'muruna';
import { expect, test } from 'vitest';
import { collect, heldWork, impatientCaller, nextStream, service, shippingClient } from '../support/dependencies.ts';

/** Starts `call` inside a request whose caller can hang up. `result` is its value or its error. */
async function duringRequest(call) {
  const parts = await shippingClient();
  const { resilience } = parts;
  const db = resilience.policy({ name: 'db' });
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  parts.upstream.always('stall');
  const started = await new Promise((resolve) => {
    const handler = () => resolve({ result: call({ ...parts, db }).catch((error) => error) });
    service(resilience, handler).then((url) => Object.assign(parts, impatientCaller(resilience, url)));
  });
  return { ...parts, ...started, outcomes };
}

test('a hang-up cancels a call that was given requestSignal(), with no fallback and no blame', async () => {
  const { upstream, clock, hangUp, result, outcomes } = await duringRequest(({ shipping }) =>
    shipping.get('/', { fallback: 1, signal: requestSignal() }),
  );
  await upstream.received(1);
  await clock.advance(1999);
  await hangUp();
  expect(await result).toMatchObject({ code: 'CANCELLED' });
  expect(await upstream.requests[0].aborted).toBe(true);
  expect(outcomes).toEqual(['neutral']);
});

test('a caller that hangs up during the charge still has its order shipped', async () => {
  const streams = [];
  const { upstream, hangUp, result } = await duringRequest(async ({ shipping, upstream }) => {
    streams.push(nextStream(upstream));
    upstream.always(200);
    await shipping.post('/charge');
    await shipping.get('/address');
    return shipping.post('/ship');
  });
  const charge = await streams[0];
  await hangUp();
  charge.end();
  expect(await result).toMatchObject({ status: 200 });
  expect(upstream.requests.map(({ url }) => url)).toEqual(['/charge', '/address', '/ship']);
});

test.each(['read', 'write', undefined])("a hang-up leaves a policy's work with access %s running", async (access) => {
  const { runs, work } = heldWork();
  const { hangUp, result } = await duringRequest(({ db }) => db.run(work, { access }));
  await hangUp();
  expect(runs[0].signal.aborted).toBe(false);
  runs[0].resolve('rows');
  expect(await result).toBe('rows');
});

test("work that stops on the request's own signal is not held against its dependency", async () => {
  const { hangUp, result, outcomes } = await duringRequest(({ db }) =>
    db.run(() => setTimeout(60_000, 'rows', { signal: requestSignal() }), { fallback: 'fallback' }),
  );
  await hangUp();
  expect(await result).toMatchObject({ name: 'AbortError' });
  expect(outcomes).toEqual(['neutral']);
});

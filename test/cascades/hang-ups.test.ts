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

test('a hang-up cancels a read, with no fallback and no blame', async () => {
  const { upstream, hangUp, result, outcomes } = await duringRequest(({ shipping }) =>
    shipping.get('/', { fallback: 1 }),
  );
  await upstream.received(1);
  await hangUp();
  expect(await result).toMatchObject({ code: 'CANCELLED' });
  expect(await upstream.requests[0].aborted).toBe(true);
  expect(outcomes).toEqual(['neutral']);
});

test('a read that had nine tenths of its timeout when the caller left is a failure', async () => {
  const { upstream, clock, hangUp, outcomes } = await duringRequest(({ shipping }) => shipping.get('/'));
  await upstream.received(1);
  await clock.advance(1800);
  await hangUp();
  expect(outcomes).toEqual(['failure']);
});

test('a hang-up lets a write finish and the next write start, but no new read', async () => {
  const streams = [];
  const { upstream, hangUp, result } = await duringRequest(async ({ shipping, upstream }) => {
    streams.push(nextStream(upstream));
    upstream.always(200);
    await shipping.post('/charge');
    await shipping.put('/order');
    await shipping.get('/receipt');
  });
  const charge = await streams[0];
  await hangUp();
  charge.end();
  expect(await result).toMatchObject({ code: 'CANCELLED', attempts: 0 });
  expect(upstream.requests.map(({ url }) => url)).toEqual(['/charge', '/order']);
});

test.each([
  ['read', true],
  ['write', false],
  [undefined, false],
])("a hang-up during a policy's work with access %s aborts it: %s", async (access, isAborted) => {
  const { runs, work } = heldWork();
  const { hangUp } = await duringRequest(({ db }) => db.run(work, { access }));
  await hangUp();
  expect(runs[0].signal.aborted).toBe(isAborted);
});

test("work that stops on the request's own signal is not held against its dependency", async () => {
  const { hangUp, result, outcomes } = await duringRequest(({ db }) =>
    db.run(() => setTimeout(60_000, 'rows', { signal: requestSignal() }), { fallback: 'fallback' }),
  );
  await hangUp();
  expect(await result).toMatchObject({ name: 'AbortError' });
  expect(outcomes).toEqual(['neutral']);
});

import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { collect, errorOf, service, shippingClient } from '../support/dependencies.ts';
import { scratchFolder } from '../support/processes.ts';

test('a stream is sent once, and never retried as an empty body', async () => {
  const { shipping, upstream } = await shippingClient();
  upstream.always(503);
  const body = Readable.from(['one ', Buffer.from('two')]);
  expect(await errorOf(shipping.put('/', { body, idempotencyKey: true }))).toMatchObject({ attempts: 1 });
  expect(upstream.requests[0].body).toBe('one two');
});

test.each([
  ['a file that is not there', () => createReadStream(join(scratchFolder(), 'missing'))],
  ['a stream that fails before there is a connection', () => new PassThrough().destroy(new Error('broken'))],
  ['a stream of objects', () => Readable.from([{ id: 1 }])],
])("%s is the caller's fault, not the upstream's", async (_name, makeBody) => {
  const { shipping, resilience } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  expect(await errorOf(shipping.put('/', { body: makeBody() }))).toMatchObject({ code: 'INVALID_REQUEST' });
  expect(outcomes).toEqual(['neutral']);
});

test('a stream that stalls times out without blaming the upstream, and is closed', async () => {
  const { shipping, resilience, clock } = await shippingClient();
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  const read = vi.fn();
  const body = new Readable({ read });
  const failure = errorOf(shipping.put('/', { body }));
  await expect.poll(() => read.mock.calls.length, { timeout: 20_000 }).toBe(1);
  await clock.advance(2000);
  expect(await failure).toMatchObject({ code: 'TIMEOUT' });
  expect([outcomes, body.destroyed]).toEqual([['neutral'], true]);
});

test('a stream that is never sent is closed, so an open breaker leaks no files', async () => {
  const { shipping } = await shippingClient({ breakerMode: 'open' });
  const file = createReadStream(import.meta.filename);
  await shipping.put('/', { body: file, fallback: null });
  expect(file.destroyed).toBe(true);

  const cancel = vi.fn();
  await errorOf(shipping.fetch('/', { method: 'PUT', body: new ReadableStream({ cancel }) }));
  expect(cancel).toHaveBeenCalledTimes(1);
});

test.each([
  ['auto', 200],
  ['open', 503],
])('an incoming request can be passed on as the body, and still be answered (breaker %s)', async (mode, status) => {
  const { shipping, resilience } = await shippingClient({ breakerMode: mode });
  const url = await service(resilience, async (req, res) => res.json(await shipping.put('/', { body: req })));
  expect((await fetch(url, { method: 'PUT', body: 'parcel' })).status).toBe(status);
});

import { expect, onTestFinished, test } from 'vitest';
import { FakeUpstream } from './fake-upstream.ts';

async function start() {
  const upstream = await FakeUpstream.start();
  onTestFinished(() => upstream.close());
  return upstream;
}

test('it plays its script, then its usual step, and records each request', async () => {
  const upstream = (await start()).script({ status: 429, retryAfter: 3, delayMs: 1 }, 'reset').always(204);
  const first = await fetch(`${upstream.url}/a?b`, { method: 'POST', body: 'é' });
  expect([first.status, first.headers.get('retry-after')]).toEqual([429, '3']);
  await expect(fetch(upstream.url, { method: 'POST' })).rejects.toThrow();
  expect((await fetch(upstream.url)).status).toBe(204);
  expect(upstream.count).toBe(3);
  expect(upstream.requests[0]).toMatchObject({ method: 'POST', url: '/a?b', body: 'é' });
  expect(await upstream.requests[0].aborted).toBe(false);
});

test('closing it ends a stalled request', async () => {
  const upstream = (await start()).always('stall');
  const failure = fetch(upstream.url).catch((error) => error);
  await upstream.received(1);
  await upstream.close();
  expect(await failure).toBeInstanceOf(TypeError);
});

test.each([
  ['hang', /no step called "hang"/],
  [{ statusCode: 500 }, /no "statusCode"/],
  [50, /from 200 to 999/],
])('the step %o is refused where it is written', async (step, message) => {
  const upstream = await start();
  expect(() => upstream.script(step)).toThrow(message);
  expect(() => upstream.always(step)).toThrow(message);
});

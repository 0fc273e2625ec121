import express from 'express';
import { expect, test } from 'vitest';
import { send, statuses } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

const DAY = { name: 'day', limit: 100, windowMs: 86_400_000 };
const SECOND = { name: 'second', limit: 5, windowMs: 1000 };

async function stacked(...options) {
  const { resilience, clock } = instance();
  const limits = options.map((each) => resilience.rateLimit(each));
  const url = await serve(express().use(...limits, (req, res) => res.json(req.rateLimit)));
  return { url, clock, used: async (key = '127.0.0.1') => (await limits[0].getKey(key))?.totalHits };
}

test.each([
  ['by default', {}, {}],
  ['once, though skipFailedRequests refunds it too', { skipFailedRequests: true }, {}],
  ['when a handler answers', {}, { handler: (_req, res) => res.sendStatus(429) }],
])("a burst that a later limit refuses is given back to the day's quota %s", async (_how, day, second) => {
  const { url, used } = await stacked({ ...DAY, ...day }, { ...SECOND, ...second });
  const replies = await Promise.all(Array.from({ length: 120 }, () => send(url)));
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(5);
  expect(await used()).toBe(5);
});

test('the refusal shows the quota that was given back, and a wait for the later limit alone', async () => {
  const { url, clock } = await stacked({ ...DAY, limit: 6 }, SECOND);
  await statuses(5, url);
  expect((await send(url)).headers).toMatchObject({
    'retry-after': '1',
    ratelimit: '"day";r=1;t=86400, "second";r=0;t=1',
  });
  await clock.advance(1000);
  expect(await statuses(2, url)).toEqual([200, 429]);
});

test('nothing is given back to a limit of another client, or when a handler lets the request go on', async () => {
  for (const second of [{ keyGenerator: () => 'ann' }, { handler: (_req, _res, next) => next() }]) {
    const { url, used } = await stacked(DAY, { ...SECOND, ...second });
    await statuses(8, url);
    expect(await used()).toBe(8);
  }
});

test.each([
  [{ standardHeaders: 'draft-6' }, { 'ratelimit-limit': '5', 'ratelimit-remaining': '4', 'ratelimit-policy': '5;w=1' }],
  [{ standardHeaders: 'draft-7' }, { ratelimit: 'limit=5, remaining=4, reset=1' }],
  [{ legacyHeaders: true }, { 'x-ratelimit-limit': '5', 'x-ratelimit-remaining': '4' }],
])('%j and req.rateLimit show the tightest limit, in either order', async (style, headers) => {
  const limits = [SECOND, DAY].map((limit) => ({ ...limit, ...style }));
  for (const order of [limits, limits.toReversed()]) {
    expect(await send((await stacked(...order)).url)).toMatchObject({ headers, body: { limit: 5, remaining: 4 } });
  }
});

test('a limit that observes, or has its own style and property, hides no other', async () => {
  const { url } = await stacked(
    { ...SECOND, requestPropertyName: 'spike' },
    { ...DAY, legacyHeaders: true },
    { name: 'trial', limit: 1, mode: 'observe' },
  );
  expect(await send(url)).toMatchObject({ headers: { 'x-ratelimit-remaining': '99' }, body: { limit: 100 } });
});

test.each([{}, { skip: () => false }])('mocks without locals, headers or a socket are counted: %j', async (options) => {
  const limit = instance().resilience.rateLimit({ name: 'api', limit: 1, ...options });
  const seen = [];
  for (let count = 0; count < 2; count++) {
    const res = { setHeader() {}, end: () => seen.push(res.statusCode) };
    await limit({}, res, (error) => seen.push(error ?? 'next'));
  }
  expect(seen).toEqual(['next', 429]);
});

import { expect, test } from 'vitest';
import { collect, dbPolicy, errorOf, fail, hang, heldWork, shippingClient } from '../support/dependencies.ts';

test.each(['get', 'fetch'])('a slow %s gets a second attempt, and the loser is dropped unblamed', async (method) => {
  const { shipping, upstream, clock, resilience } = await shippingClient({ hedge: { afterMs: 50 } });
  const attempts = collect(resilience, 'attempt', ({ isHedge, outcome }) => ({ isHedge, outcome }));
  upstream.script('stall');
  const reply = shipping[method]('/');
  await upstream.received(1);
  await clock.advance(50);
  expect((await reply).status).toBe(200);
  expect(await upstream.requests[0].aborted).toBe(true);
  expect(attempts).toEqual([
    { isHedge: true, outcome: 'success' },
    { isHedge: false, outcome: 'neutral' },
  ]);
});

test.each(['post', 'put', 'delete'])('a %s is never hedged, even with a key', async (method) => {
  const { shipping, upstream, clock } = await shippingClient({ hedge: { afterMs: 50 } });
  upstream.always((_request, res) => void clock.advance(1000).then(() => res.end()));
  expect(await shipping[method]('/', { idempotencyKey: true })).toMatchObject({ attempts: 1 });
});

test('a hedge that fails waits for the first attempt', async () => {
  const { db, clock } = dbPolicy({ hedge: { afterMs: 50 } });
  const { runs, work } = heldWork();
  const result = db.run(work);
  await clock.advance(50);
  runs[1].reject(new Error('down'));
  await clock.advance(50);
  runs[0].resolve('first');
  expect(await result).toBe('first');
});

test('cancelling a hedged call stops both attempts', async () => {
  const { db, clock } = dbPolicy({ hedge: { afterMs: 50 } });
  const controller = new AbortController();
  const { runs, work } = heldWork();
  const failure = errorOf(db.run(work, { signal: controller.signal }));
  await clock.advance(50);
  controller.abort();
  expect(await failure).toMatchObject({ code: 'CANCELLED' });
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([true, true]);
});

test('hedges are paid from the retry budget, and leave half of it for retries', async () => {
  const { db, clock } = dbPolicy({ hedge: { afterMs: 50 }, bulkhead: false });
  const { runs, work } = heldWork();
  const calls = Array.from({ length: 300 }, () => errorOf(db.run(work)));
  await clock.advance(2050);
  await Promise.all(calls);
  expect(runs).toHaveLength(350);
});

test.each([
  ['a full bulkhead', { bulkhead: { concurrency: 1 } }],
  ['a spent pace', { pace: { limit: 2, windowMs: 60_000 } }],
  ['a half-open breaker', { breaker: { consecutiveFailures: 1 } }],
])('no hedge is sent past %s', async (_name, options) => {
  const { db, clock } = dbPolicy({ hedge: { afterMs: 50 }, ...options });
  await errorOf(db.run(fail));
  await clock.advance(5000);
  const failure = errorOf(db.run(hang));
  await clock.advance(2000);
  expect(await failure).toMatchObject({ attempts: 1 });
});

test('with 2% of replies slow, a learned delay cuts the p99 fivefold for under 5% more attempts', async () => {
  const { db, clock } = dbPolicy({ hedge: true });
  let attempts = 0;
  const work = () => new Promise((resolve) => clock.setTimer(resolve, ++attempts % 50 === 0 ? 1000 : 10));
  const durations = [];
  const calls = (async () => {
    while (durations.length < 500) {
      const startedAt = clock.now();
      await db.run(work);
      durations.push(clock.now() - startedAt);
    }
  })();
  await clock.advance(60_000);
  await calls;
  expect(durations.sort((a, b) => a - b)[494]).toBe(25);
  expect(attempts).toBe(510);
});

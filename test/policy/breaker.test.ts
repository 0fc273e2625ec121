import { expect, test } from 'vitest';
import { collect, dbPolicy, errorOf, fail, hang, heldWork } from '../support/dependencies.ts';

async function halfOpen(probes, options = {}) {
  const parts = dbPolicy({ breaker: { consecutiveFailures: 1, probes }, ...options });
  await errorOf(parts.db.run(fail));
  await parts.clock.advance(5000);
  return parts;
}

test('by default it opens when half of at least 20 calls have failed, for 5 s', async () => {
  const { db } = dbPolicy();
  for (let call = 0; call < 10; call++) await db.run(() => 1);
  for (let call = 0; call < 10; call++) expect((await errorOf(db.run(fail))).message).toBe('down');
  expect(await errorOf(db.run(() => 1))).toMatchObject({ code: 'CIRCUIT_OPEN', retryAfterMs: 5000 });
});

test('half-open lets only the probes through', async () => {
  const { db } = await halfOpen(2);
  const { runs, work } = heldWork();
  const calls = Array.from({ length: 5 }, () => db.run(work).catch(({ code }) => code));
  for (const run of runs) run.resolve('probe');
  expect(await Promise.all(calls)).toEqual(['probe', 'probe', 'CIRCUIT_OPEN', 'CIRCUIT_OPEN', 'CIRCUIT_OPEN']);
});

test('a cancelled probe gives its place to another', async () => {
  const { db } = await halfOpen(1);
  const controller = new AbortController();
  const probe = errorOf(db.run(hang, { signal: controller.signal }));
  controller.abort();
  await probe;
  expect(await db.run(() => 'next')).toBe('next');
});

test('a probe that hangs times out, and another follows the open period', async () => {
  const { db, clock } = await halfOpen(1);
  const probe = errorOf(db.run(hang));
  await clock.advance(2000 + 5000);
  expect(await probe).toMatchObject({ code: 'TIMEOUT' });
  expect(await db.run(() => 'next')).toBe('next');
});

test('a probe that meets a business error closes the breaker', async () => {
  const { db, resilience } = await halfOpen(1, { isFailure: ({ message }) => message === 'down' });
  const states = collect(resilience, 'breaker', ({ to }) => to);
  await errorOf(db.run(() => Promise.reject(new Error('duplicate row'))));
  expect(states).toEqual(['half-open', 'closed']);
});

test('a probe that the bulkhead turns away gives its place back', async () => {
  const { db, clock } = dbPolicy({
    breaker: { consecutiveFailures: 1, probes: 3 },
    bulkhead: { concurrency: 1, queue: 0 },
  });
  await errorOf(db.run(fail));
  await clock.advance(5000);
  const { runs, work } = heldWork();
  const first = db.run(work);
  for (let call = 0; call < 5; call++) expect(await errorOf(db.run(work))).toMatchObject({ code: 'BULKHEAD_FULL' });
  runs[0].resolve();
  await first;
  expect(await db.run(() => 'next')).toBe('next');
});

test('a result from before a change of state neither closes nor reopens the breaker', async () => {
  const { db, resilience, clock } = dbPolicy({ timeoutMs: 60_000, breaker: { consecutiveFailures: 1, probes: 1 } });
  const states = collect(resilience, 'breaker', ({ to }) => to);
  const { runs, work } = heldWork();
  const [oldSuccess, oldFailure] = [db.run(work), errorOf(db.run(work))];
  await errorOf(db.run(fail));
  await clock.advance(5000);
  const probe = db.run(work);
  runs[0].resolve();
  await oldSuccess;
  expect(states).toEqual(['open', 'half-open']);
  runs[2].resolve();
  await probe;
  runs[1].reject(new Error('late'));
  await oldFailure;
  expect(states).toEqual(['open', 'half-open', 'closed']);
});

test('a breaker that is forced open stays open', async () => {
  const { db, clock } = dbPolicy({ breakerMode: 'open' });
  await clock.advance(86_400_000);
  expect(await errorOf(db.run(() => 1))).toMatchObject({ code: 'CIRCUIT_OPEN' });
});

test.each([{ breakerMode: 'closed' }, { breaker: false }])('with %o it never opens', async (options) => {
  const { db } = dbPolicy(options);
  for (let call = 0; call < 50; call++) expect((await errorOf(db.run(fail))).message).toBe('down');
});

test('a retry that the breaker would refuse is not waited for, and the real error is reported', async () => {
  const { db } = dbPolicy({ retry: true, breaker: { consecutiveFailures: 1 } });
  expect((await errorOf(db.run(fail))).message).toBe('down');
});

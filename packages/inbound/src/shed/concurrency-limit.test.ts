import { expect, test } from 'vitest';
import { ConcurrencyLimit } from './concurrency-limit.ts';
import { Shape } from './path-shapes.ts';
import { RouteLatency } from './route-latency.ts';

/** One route under one limit. Each caller asks again as soon as it has its reply, and waits if there is no room. */
function service(normalMs) {
  const limit = new ConcurrencyLimit(() => {});
  const route = new RouteLatency();
  for (let count = 0; count < 100; count++) route.observe(normalMs, 0);
  const running = new Set();
  const join = () => limit.routes.set(new Shape(), new Set([route]));
  let now = 0;

  /** Gives the most requests that ran at once. */
  function run(ms, callers, latencyAt) {
    let most = 0;
    const admit = () => {
      while (running.size < callers && limit.hasRoom(now, callers - running.size)) {
        const concurrency = ++limit.inFlight;
        running.add({
          startedAt: now,
          concurrency,
          latencyMs: latencyAt(concurrency),
          trial: limit.trial?.enrol(now, limit.inFlight),
        });
      }
      most = Math.max(most, running.size);
    };
    for (const end = now + ms; now < end; now++) {
      for (const request of running) {
        if (now < request.startedAt + request.latencyMs) continue;
        running.delete(request);
        limit.inFlight--;
        route.observe(request.latencyMs, now);
        if (route.isDelayed && limit.routes.size === 0) join();
        if (request.trial !== undefined) request.trial.running--;
        request.trial?.add(route, request);
        if (limit.routes.size > 0) limit.record(route, request);
        admit();
      }
      limit.update(now);
      admit();
    }
    return most;
  }
  function inherit(value) {
    join();
    limit.inherit(value, now);
  }
  return { limit, run, inherit };
}

/** Latency has just risen from 20 ms, with 40 requests running all the while. */
function held(latencyAt) {
  const { limit, run } = service(20);
  run(100, 40, () => 20);
  run(latencyAt(40) + 10, 40, latencyAt);
  expect([limit.state, limit.value]).toEqual(['holding', 40]);
  return { limit, run };
}

test('when replies stop, all who wait for the limit are let in after a second', () => {
  const { run, inherit } = service(20);
  inherit(10);
  expect(run(900, 500, () => Infinity)).toBe(10);
  expect(run(200, 500, () => Infinity)).toBe(500);
});

test('a limit with no queue behind it makes room for ten times the callers in five latencies', () => {
  const { run, inherit } = service(200);
  inherit(30);
  expect(run(200, 300, () => 200)).toBe(30);
  expect(run(850, 300, () => 200)).toBe(300);
});

test('a crowd that waits during a hold is not let in on a saturated pool', () => {
  const pool = (concurrency) => Math.max(20, 2.5 * concurrency);
  const { limit, run } = held(pool);
  expect(run(2000, 400, pool)).toBe(40);
  expect(limit.state).toBe('limiting');
});

test.each([
  ['few wait', 100, 50],
  ['replies are slow', 250, 400],
])('callers are let in after a hold, with no trial to wait for, if %s', (_, latencyMs, callers) => {
  const { run } = held(() => latencyMs);
  expect(run(300, callers, () => latencyMs)).toBe(callers);
});

test('a trial keeps callers waiting for only a second if replies turn far slower meanwhile', () => {
  const { limit, run } = held(() => 100);
  run(300, 400, () => 100);
  expect(limit.state).toBe('testing');
  expect(run(1000, 400, () => 900)).toBe(400);
});

test.each([
  [400, 'holding'],
  [45, 'open'],
])('with %i callers, a hold under which latency turns normal is %s', (callers, state) => {
  const { limit, run } = held(() => 100);
  run(200, callers, () => 20);
  expect(limit.state).toBe(state);
});

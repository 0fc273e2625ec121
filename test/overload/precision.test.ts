import { describe, expect, test } from 'vitest';
import { Simulation } from './simulation.ts';

const isServed = ({ status, ms }) => status === 200 && ms <= 1000;
const share = (results, matches) => results.filter(matches).filter(isServed).length / results.filter(matches).length;
const on = (route) => (result) => result.handler === route;
const normal = { priority: 'normal' };

describe.each([1, 2])('with seed %i', (seed) => {
  /** Gives the requests of the last 3 s of a spike. `flowsAt` gets the load as a share of capacity. */
  async function spike(simulation, flowsAt, calmMs = 2000, onsetMs = 2500) {
    await simulation.run(calmMs, ...flowsAt(0.6));
    await simulation.run(onsetMs, ...flowsAt(3));
    const results = await simulation.run(3000, ...flowsAt(3));
    await simulation.run(1000);
    return results;
  }

  test('many routes that share a pool share one limit, so priorities hold across them', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const routes = Array.from({ length: 20 }, () => (res) => pool(res));
    const flowsAt = (load) =>
      routes.map((route, index) => [route, 10 * load, index < 4 ? { priority: 'critical' } : normal]);
    const results = await spike(simulation, flowsAt, 4000);

    expect(share(results, ({ priority }) => priority === 'critical')).toBe(1);
    expect(results.filter(isServed).length).toBeGreaterThan(0.9 * 3 * 200);
  });

  test('routes that share a pool come under one limit, even if one was already being watched', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const orders = (res) => simulation.after(simulation.now < 1000 ? 1 : 20, () => pool(res));
    const suggestions = (res) => pool(res);
    const results = await spike(simulation, (load) => [
      [orders, 40 * load, { priority: 'critical' }],
      [suggestions, 160 * load, { priority: 'low' }],
    ]);
    expect(share(results, on(orders))).toBe(1);
  });

  test('two saturated pools are each kept full', async () => {
    const simulation = new Simulation(seed);
    const [one, other] = [simulation.pool(10, () => 50), simulation.pool(20, () => 100)];
    const results = await spike(simulation, (load) => [
      [one, 200 * Math.min(load, 1.5)],
      [other, 200 * load ** 1.5],
    ]);
    for (const pool of [one, other])
      expect(results.filter(on(pool)).filter(isServed).length).toBeGreaterThan(0.9 * 3 * 200);
  });

  test('a pool that few of the requests use is found', async () => {
    const simulation = new Simulation(seed);
    const [pool, cheap] = [simulation.pool(2, () => 100), simulation.taking(() => 5)];
    const flowsAt = (load) => [
      [pool, 20 * load],
      [cheap, 1000],
    ];
    // At 20 replies a second, the trial takes over 2 s, and its queue 2 s more to drain.
    const results = await spike(simulation, flowsAt, 2000, 5000);

    expect(results.filter(on(pool)).filter(isServed).length).toBeGreaterThan(0.8 * 3 * 20);
    expect(share(results, on(cheap))).toBe(1);
  });

  test.each([
    ['as the overload begins', (now) => now > 2020 && now < 2150],
    ['again and again', (now) => now > 3000 && now % 1000 < 60],
  ])('a cheap route that pauses %s is not shed for it', async (_, isPaused) => {
    const simulation = new Simulation(seed);
    const [pool, cheap] = [simulation.pool(10, () => 50), simulation.taking(() => (isPaused(simulation.now) ? 60 : 5))];
    await spike(simulation, (load) => [
      [pool, 200 * load, normal],
      [cheap, 200, normal],
    ]);
    expect(share(simulation.results, on(cheap))).toBeGreaterThan(0.99);
  });

  test('a dependency that turns slow beside a saturated pool leaves it most of its goodput', async () => {
    const simulation = new Simulation(seed);
    const [pool, slow] = [simulation.pool(10, () => 50), simulation.taking(() => (simulation.now < 3000 ? 5 : 300))];
    const results = await spike(simulation, (load) => [
      [pool, 200 * load],
      [slow, 200],
    ]);
    expect(results.filter(on(pool)).filter(isServed).length).toBeGreaterThan(0.75 * 3 * 200);
  });

  test('a quiet caller is served through a flood of new keys and paths from its own address', async () => {
    const simulation = new Simulation(seed, { keyGenerator: (req) => req.flow.key ?? req.originalUrl });
    const pool = simulation.pool(10, () => 50);
    const quiet = { ...normal, client: 'gateway', key: 'quiet' };
    const results = await spike(simulation, (load) => [
      [pool, 20, quiet],
      [pool, 200 * load, { ...normal, client: 'gateway' }],
    ]);
    expect(share(results, ({ flow }) => flow === quiet)).toBe(1);
  });

  test('two heavy callers get equal shares', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const flows = ['heavy', 'heavier'].map((client) => ({ ...normal, client }));
    const results = await spike(simulation, (load) => [
      [pool, 60 * load, flows[0]],
      [pool, 140 * load, flows[1]],
    ]);
    for (const caller of flows) {
      expect(results.filter(({ flow }) => flow === caller).filter(isServed).length).toBeGreaterThan(0.45 * 3 * 200);
    }
  });

  test('a flood that gets only 404s from the pool is found', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const route = (res) => pool(Object.assign(res, { statusCode: 404 }));
    const results = await spike(simulation, (load) => [[route, 200 * load]]);
    expect(results.filter(({ status, ms }) => status === 404 && ms < 250).length).toBeGreaterThan(0.9 * 3 * 200);
  });

  test('quick errors among the requests to a saturated pool do not let its queue grow', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const route = (res) => (simulation.random() < 0.2 ? pool(res) : Object.assign(res, { statusCode: 400 }).end());
    const results = await spike(simulation, (load) => [[route, 1000 * load, normal]]);
    expect(results.filter(({ status, ms }) => status === 200 && ms < 200).length).toBeGreaterThan(0.9 * 3 * 200);
  });

  test('after a spike, the limit does not stay because every reply is an error', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const fail = (res) => simulation.after(200, () => Object.assign(res, { statusCode: 500 }).end());
    const route = (res) => (simulation.now < 5000 ? pool(res) : fail(res));
    await simulation.run(2000, [route, 140]);
    await simulation.run(3000, [route, 600]);
    await simulation.run(2500, [route, 180]);
    const later = await simulation.run(2000, [route, 180]);

    expect(later.filter(({ status }) => status === 503)).toEqual([]);
    expect(simulation.changes.at(-1).to).toBe('open');
  });

  test('a few calls that hang do not use up the places of a saturated route', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const route = (res) => simulation.random() < 0.03 || pool(res);
    const results = await spike(simulation, (load) => [[route, 200 * load, normal]]);
    expect(results.filter(({ status, ms }) => status === 200 && ms < 250).length).toBeGreaterThan(0.9 * 3 * 200);
  });

  test('a quiet caller waits for a slow pool, where the caller that floods it may not', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 250);
    const quiet = { ...normal, client: 'quiet' };
    const results = await spike(
      simulation,
      (load) => [
        [pool, 4, quiet],
        [pool, 20 * load ** 2, { ...normal, client: 'loud' }],
      ],
      4000,
    );
    expect(results.filter(({ flow, status }) => flow === quiet && status === 503)).toEqual([]);
  });

  test('the limit is lifted when load returns to normal', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    await simulation.run(3000, [pool, 600]);
    await simulation.run(3000, [pool, 130]);
    expect(simulation.changes.findLast(({ from, to }) => [from, to].includes('limiting')).to).toBe('open');
  });

  test('a dependency that turns slow for good becomes the baseline, and its callers are hardly delayed', async () => {
    const simulation = new Simulation(seed);
    const results = await simulation.run(8000, [simulation.taking(() => (simulation.now < 2000 ? 5 : 50)), 40]);
    expect(simulation.changes.map(({ to }) => to)).toEqual(['holding', 'watching', 'open']);
    expect(results.filter(({ ms }) => ms > 50)).toEqual([]);
  });

  test('callers that hang up at once get no more into the pool than others', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const route = (res, { flow }) => {
      if (flow.client === 'rude') simulation.after(1, () => res.emit('close'));
      pool(res);
    };
    const quiet = { ...normal, client: 'quiet' };
    const results = await spike(simulation, (load) => [
      [route, 20, quiet],
      [route, 200 * load, { ...normal, client: 'rude' }],
    ]);
    expect(share(results, ({ flow }) => flow === quiet)).toBe(1);
  });
});

test('says when it starts and stops limiting, and why', async () => {
  const simulation = new Simulation();
  await simulation.run(2000, [simulation.pool(10, () => 50), 600]);
  await simulation.run(2000, [simulation.taking(() => 5), 50]);

  expect(simulation.changes).toMatchObject([
    { name: 'api', from: 'open', to: 'holding', reason: 'latency has risen' },
    { from: 'holding', to: 'testing', reason: 'latency rises with concurrency' },
    { from: 'testing', to: 'limiting', reason: 'less concurrency gave lower latency' },
    { from: 'limiting', to: 'open', reason: 'requests no longer wait for the limit' },
  ]);
  expect(simulation.logs).toMatchObject([
    { level: 40, shed: 'api', msg: 'shed api is limiting: less concurrency gave lower latency' },
    { level: 40, msg: 'shed api is rejecting requests: more arrive than the service can start in time' },
    { level: 30, shed: 'api', to: 'open' },
  ]);
});

test.each([2, 4])('erratic routes and long polls have nothing shed as they start up, with seed %i', async (seed) => {
  const simulation = new Simulation(seed);
  const { random } = simulation;
  const results = await simulation.run(
    10_000,
    [simulation.taking(() => 1), 300],
    [simulation.taking(() => 400 + 400 * random()), 300],
    [simulation.taking(() => (random() < 0.5 ? 1 : 300)), 200],
    [simulation.taking(() => 8000 * random()), 100],
    [simulation.taking(() => 1700 - (simulation.now % 1700)), 100],
  );
  expect(results.filter(({ status }) => status === 503)).toEqual([]);
});

test('one quick first reply does not set the baseline', async () => {
  const simulation = new Simulation();
  await simulation.run(2000, [simulation.taking(() => (simulation.results.length === 1 ? 1 : 50)), 100]);
  expect(simulation.changes).toEqual([]);
});

test('a slow route whose latency wanders by a few percent is left alone', async () => {
  const simulation = new Simulation();
  await simulation.run(8000, [simulation.taking(() => 1000 + 50 * Math.sin(simulation.now / 1000)), 100]);
  expect(simulation.changes).toEqual([]);
});

test('a pool with widely varying queries is kept full', async () => {
  const simulation = new Simulation(2);
  const pool = simulation.pool(10, () => -50 * Math.log(simulation.random()));
  await simulation.run(3000, [pool, 140]);
  await simulation.run(2000, [pool, 600]);
  const results = await simulation.run(5000, [pool, 600]);
  await simulation.run(1000);
  expect(results.filter(isServed).length).toBeGreaterThan(0.9 * 5 * 200);
});

test('uploads that turn slow do not count as a delay', async () => {
  const simulation = new Simulation();
  const upload = (res, req) => {
    req.complete = false;
    simulation.after(simulation.now < 1000 ? 5 : 500, () => res.end());
  };
  await simulation.run(3000, [upload, 100]);
  expect(simulation.changes).toEqual([]);
});

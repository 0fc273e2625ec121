import { describe, expect, test } from 'vitest';
import { Simulation } from './simulation.ts';

const shed = (results) => results.filter(({ status }) => status === 503);
const served = (results) => results.filter(({ status, ms }) => status === 200 && ms <= 1000);
const p99 = (results) => results.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(0.99 * results.length)];

describe.each([1, 2, 3])('with seed %i', (seed) => {
  test.each([
    [10, 50],
    [10, 20],
    [100, 100],
    [2, 5],
  ])('a pool of %i at %i ms stays full and quick at three times its capacity, then recovers', async (size, ms) => {
    const simulation = new Simulation(seed);
    const [pool, capacity] = [simulation.pool(size, () => ms), (size * 1000) / ms];
    const calm = await simulation.run(2000, [pool, 0.7 * capacity]);
    const onset = await simulation.run(2000, [pool, 3 * capacity]);
    const spike = await simulation.run(4000, [pool, 3 * capacity]);
    await simulation.run(500, [pool, 0.7 * capacity]);
    const after = await simulation.run(2000, [pool, 0.7 * capacity]);

    expect(shed([...calm.slice(0, -50), ...after])).toEqual([]);
    expect(served(spike).length).toBeGreaterThan(0.95 * 4 * capacity);
    expect(p99(served(spike))).toBeLessThanOrEqual(ms + 150);
    const shareServed = (priority) => {
      const ofPriority = spike.filter((result) => result.priority === priority);
      return served(ofPriority).length / ofPriority.length;
    };
    expect(shed([...onset, ...spike]).filter(({ priority }) => priority === 'critical')).toEqual([]);
    expect(shareServed('low')).toBeLessThan(0.02);
  });

  test.each([1.1, 3, 10])(
    'a pool that is at %d times its capacity from the very first request is found',
    async (load) => {
      const simulation = new Simulation(seed);
      const pool = simulation.pool(10, () => -50 * Math.log(simulation.random()));
      await simulation.run(4000, [pool, load * 200]);
      const later = await simulation.run(5000, [pool, load * 200]);
      await simulation.run(1000);

      expect(served(later).length).toBeGreaterThan(0.9 * 5 * 200);
      expect(p99(served(later))).toBeLessThan(600);
    },
  );

  test('a pool at 70% with widely varying queries loses next to nothing', async () => {
    const simulation = new Simulation(seed);
    const results = await simulation.run(20_000, [simulation.pool(10, () => -50 * Math.log(simulation.random())), 140]);
    expect(shed(results)).toEqual([]);
  });

  test('slow, quick and erratic routes, streams and long polls are never taken for overload', async () => {
    const simulation = new Simulation(seed);
    const { random } = simulation;
    const stream = (res) => simulation.taking(() => 3000)(Object.assign(res, { headersSent: true }));
    const untilNextEvent = simulation.taking(() => 1700 - (simulation.now % 1700));
    const results = await simulation.run(
      10_000,
      [simulation.taking(() => 1), 300],
      [simulation.taking(() => 400 + 400 * random()), 300],
      [simulation.taking(() => (random() < 0.5 ? 1 : 300)), 200],
      [simulation.taking(() => 8000 * random()), 100],
      [untilNextEvent, 100],
      [stream, 100],
    );
    expect(shed(results)).toEqual([]);
  });

  test('long polls alone, answered in crowds, are never taken for overload', async () => {
    const simulation = new Simulation(seed);
    let nextEventAt = 0;
    const poll = simulation.taking(() => {
      if (nextEventAt <= simulation.now) nextEventAt = simulation.now + 1500 * simulation.random();
      return nextEventAt - simulation.now;
    });
    expect(shed(await simulation.run(15_000, [poll, 300]))).toEqual([]);
  });

  test('a crowd that arrives at once on a slow route is let in', async () => {
    const simulation = new Simulation(seed);
    const slow = simulation.taking(() => 200 + 20 * simulation.random());
    await simulation.run(2000, [slow, 10]);
    expect(shed(await simulation.run(2000, [slow, 2000]))).toEqual([]);
  });

  describe.each([20, 300])('at %i requests a second beside a healthy route, a dependency', (rate) => {
    /** `slowMs` gets a random number and the time since the trouble began. */
    async function troubled(slowMs, forMs) {
      const simulation = new Simulation(seed);
      const { random } = simulation;
      const route = simulation.taking(() =>
        simulation.now < 2000 ? 3 + 3 * random() : slowMs(random(), simulation.now - 2000),
      );
      const flows = [
        [route, rate],
        [simulation.taking(() => 20), rate],
      ];
      await simulation.run(2000, ...flows);
      return simulation.run(forMs, ...flows);
    }

    test.each([
      ['turns slow', (random) => 180 + 40 * random],
      ['hangs until a timeout and a fallback', () => 2000],
      ['hangs until a timeout, sometimes retried', (random) => (random < 0.5 ? 300 : 550 + 200 * random)],
      ['hangs for a fifth of its calls', (random) => (random < 0.2 ? 2000 : 20)],
      ['turns erratic', (random) => -500 * Math.log(random)],
      ['freezes, and then answers everything', (_, sinceMs) => Math.max(0, 1500 - sinceMs) + 5],
    ])('that %s has nothing shed', async (_, slowMs) => {
      expect(shed(await troubled(slowMs, 7000))).toEqual([]);
    });

    test('that slows by degrees, as a queue would, has the limit lifted once a cut has proved useless', async () => {
      const results = await troubled((_, sinceMs) => 5 + Math.min(1000, sinceMs), 12_000);
      expect(shed(results).filter(({ at }) => at > 2000 + 8000)).toEqual([]);
    });
  });

  test('a saturated pool that then dies does not keep the other routes out', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    let isDead = false;
    const route = (res) =>
      isDead ? simulation.after(10_000, () => Object.assign(res, { statusCode: 504 }).end()) : pool(res);
    const healthy = [simulation.taking(() => 5), 100];
    await simulation.run(2000, [route, 140], healthy);
    await simulation.run(2000, [route, 600], healthy);
    isDead = true;
    await simulation.run(10_000, [route, 140], healthy);

    expect(shed(await simulation.run(3000, [route, 140], healthy))).toEqual([]);
  });

  describe('waits that grow like a queue, but use nothing, keep no other route out', () => {
    const longerEachTime = (simulation) => Math.max(5, Math.min(3000, simulation.now - 2000));
    const WAITS = {
      "a leaky bucket's delay": (simulation) => {
        const bucket = { algorithm: 'leaky-bucket', limit: 20, windowMs: 1000, standardHeaders: false };
        const limit = simulation.resilience.rateLimit({ name: 'api', ...bucket, keyGenerator: () => 'greedy' });
        return (res, req) => limit(req, res, () => simulation.after(5, () => res.end()));
      },
      'a slow upload': (simulation) => (res, req) => {
        req.complete = false;
        simulation.after(longerEachTime(simulation), () => res.end());
      },
      'a slow reader': (simulation) => (res) => {
        Object.assign(res, { headersSent: true, writableEnded: true, writableLength: 1 });
        simulation.after(longerEachTime(simulation), () => res.end());
      },
    };

    test.each(Object.keys(WAITS))('%s', async (kind) => {
      const simulation = new Simulation(seed);
      const [waiting, healthy] = [WAITS[kind](simulation), simulation.taking(() => 5)];
      await simulation.run(2000, [waiting, 10], [healthy, 20]);
      expect(shed(await simulation.run(8000, [waiting, 60], [healthy, 20]))).toEqual([]);
    });
  });

  test.each(['a slow upload', 'a leaky bucket'])('a saturated pool is found behind %s', async (kind) => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    const bucket = { algorithm: 'leaky-bucket', limit: 5, windowMs: 1000, standardHeaders: false };
    const limit = simulation.resilience.rateLimit({ name: 'api', ...bucket, keyGenerator: (req) => req.client });
    let clients = 0;
    const afterUpload = (res, req) => {
      req.complete = false;
      simulation.after(200, () => Object.assign(req, { complete: true }).emit('end'));
      req.once('end', () => pool(res));
    };
    // Each client has just used its turn on another request, so this one is held for 200 ms.
    const afterBucket = (res, req) => {
      req.client = `client-${clients++}`;
      limit({ ...req }, { locals: {} }, () => limit(req, res, () => pool(res)));
    };
    const route = kind === 'a slow upload' ? afterUpload : afterBucket;
    await simulation.run(2000, [route, 100]);
    await simulation.run(3000, [route, 600]);
    const later = await simulation.run(3000, [route, 600]);
    await simulation.run(2000);

    // Unguarded, these would wait 6 s or more. The limit lags by one wait, so the pool is filled in waves, with gaps.
    const admitted = later.filter(({ status }) => status !== 503);
    expect(admitted.filter(({ ms }) => !(ms >= 200 && ms < 1500))).toEqual([]);
    expect(admitted.length).toBeGreaterThan(0.65 * 3 * 200);
  });

  test('a limit does not lie in wait through a quiet spell', async () => {
    const simulation = new Simulation(seed);
    await simulation.run(3000, [simulation.pool(10, () => 50), 600]);
    await simulation.run(2000);
    const slow = simulation.taking(() => 300);
    expect(shed(await simulation.run(500, [slow, 1000]))).toEqual([]);
  });

  test('bursts on one route are let in while another gets used to a slower dependency', async () => {
    const simulation = new Simulation(seed);
    const steady = [simulation.taking(() => (simulation.now < 3000 ? 100 : 200)), 20];
    const other = simulation.taking(() => 200);
    await simulation.run(5000, steady);
    for (let burst = 0; burst < 8; burst++) {
      for (let request = 0; request < 100; request++) simulation.send(other);
      await simulation.run(700, steady);
    }
    expect(shed(simulation.results)).toEqual([]);
  });

  test('traffic that creeps past the capacity of a pool is found without a surge', async () => {
    const simulation = new Simulation(seed);
    const pool = simulation.pool(10, () => 50);
    for (let rate = 150; rate < 260; rate += 10) await simulation.run(1000, [pool, rate]);
    await simulation.run(1000);

    // Capacity is passed after 6 s, and at first that may be a burst.
    const admitted = simulation.results.filter(({ status, at }) => status === 200 && at > 9000);
    expect(p99(admitted)).toBeLessThanOrEqual(50 + 150);
  });

  test('a pool that turns slower under steady load is kept full', async () => {
    const simulation = new Simulation(seed);
    let ms = 20;
    const pool = simulation.pool(10, () => ms);
    await simulation.run(2000, [pool, 300]);
    ms = 100;
    await simulation.run(3000, [pool, 300]);
    const later = await simulation.run(10_000, [pool, 300]);
    await simulation.run(1000);

    expect(served(later).length).toBeGreaterThan(0.9 * 10 * 100);
  });

  test('a saturated pool is kept full and quick among slow routes, streams and long polls', async () => {
    const simulation = new Simulation(seed);
    const { random } = simulation;
    const pool = simulation.pool(10, () => 50);
    const stream = (res) => simulation.taking(() => 4000)(Object.assign(res, { headersSent: true }));
    const others = [
      [simulation.taking(() => 1), 100],
      [simulation.taking(() => 300 + 300 * random()), 40],
      [simulation.taking(() => 5000 * random()), 20],
      [stream, 10],
    ];
    await simulation.run(3000, [pool, 140], ...others);
    await simulation.run(1000, [pool, 600], ...others);
    const spike = (await simulation.run(8000, [pool, 600], ...others)).filter(({ handler }) => handler === pool);
    await simulation.run(1000);

    expect(served(spike).length).toBeGreaterThan(0.9 * 8 * 200);
    expect(p99(served(spike))).toBeLessThanOrEqual(200);
  });
});

import { startService } from '../../support/processes.ts';
import { seededRandom } from '../../support/random.ts';
import { progress, quantile, verdict } from '../report.ts';
import { arrivals, Callers, closedLoop } from './load.ts';

const CALM_MS = 3000;
const SPIKE_MS = 10_000;
const GUARDS = process.env.GUARDS?.split(',') ?? ['none', 'express-rate-limit', 'overload-protection', 'muruna'];

const CASES = [
  { title: 'CPU before any await, kept-alive connections', path: '/cpu', isKeptAlive: true },
  { title: 'CPU before any await, new connections', path: '/cpu', isKeptAlive: false },
  { title: 'CPU after an await, kept-alive connections', path: '/cpu-after-await', isKeptAlive: true },
  { title: 'CPU after an await, new connections', path: '/cpu-after-await', isKeptAlive: false },
  { title: 'A pool of 10', path: '/pool/1', isKeptAlive: true },
  {
    title: 'A pool of 10, among streams, long polls, slow and quick routes',
    path: '/pool/1',
    isKeptAlive: true,
    isMixed: true,
  },
].filter(({ title }) => title.includes(process.env.CASE ?? ''));

const BYSTANDERS = { '/quick': 100, '/slow': 40, '/poll': 20, '/stream': 10 };

export async function withService(GUARD, { isKeptAlive, connections = 1000 }, use) {
  const service = await startService(new URL('service.mjs', import.meta.url), { GUARD, NODE_ENV: 'production' });
  const callers = new Callers(service.port, isKeptAlive);
  await callers.open(connections);
  try {
    return await use(callers);
  } finally {
    callers.close();
    await service.stop();
  }
}

async function measureUnguarded(callers, { path }) {
  await closedLoop(20, 500, () => callers.get(path));
  const capacity = await closedLoop(20, 3000, () => callers.get(path));
  const quiet = await Promise.all(await arrivals(10, 2000, seededRandom(1), () => callers.get(path)));
  return {
    capacity,
    unloadedMs: quantile(
      quiet.map(({ ms }) => ms),
      0.5,
    ),
  };
}

/** Until then a spike may be a burst, which is allowed to queue. */
const SETTLING_MS = 2000;

/** 70% of capacity, then three times capacity, then 70% again. */
async function ride(callers, { path, isMixed }, { capacity, unloadedMs }) {
  const random = seededRandom(2);
  const phase = (share, ms) => arrivals(share * capacity, ms, random, (priority) => callers.get(path, { priority }));
  const bystanders = Object.entries(isMixed ? BYSTANDERS : {}).map(([route, rate], index) =>
    arrivals(rate, 2 * CALM_MS + SPIKE_MS, seededRandom(3 + index), () => callers.get(route, { timeoutMs: 6000 })),
  );
  const phases = [await phase(0.7, CALM_MS), await phase(3, SPIKE_MS), await phase(0.7, CALM_MS)];
  const [before, spike, after] = await Promise.all(phases.map((results) => Promise.all(results)));
  const others = await Promise.all((await Promise.all(bystanders)).flat());

  const isServed = ({ status }) => status === 200;
  const failures = (results) => results.filter((result) => !isServed(result));
  const served = spike.filter(isServed);
  const critical = spike.filter(({ isCritical }) => isCritical);
  const lateFailures = [...after, ...others.map((other) => ({ ...other, atMs: other.atMs - CALM_MS - SPIKE_MS }))];
  return {
    // The last 200 ms before the spike share its queue, so they are not counted as calm.
    failedCalm: failures([...before, ...others]).filter(({ atMs }) => atMs < CALM_MS - 200).length,
    goodput: served.length / ((capacity * SPIKE_MS) / 1000),
    addedMs:
      quantile(
        served.filter(({ atMs }) => atMs >= SETTLING_MS).map(({ ms }) => ms),
        0.99,
      ) - unloadedMs,
    critical: critical.filter(isServed).length / critical.length,
    recoveryMs: Math.max(0, ...failures(lateFailures).map(({ atMs }) => atMs)),
  };
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

export async function overload() {
  for (const scenario of CASES) {
    const unguarded = await withService('none', scenario, (callers) => measureUnguarded(callers, scenario));
    console.log(
      `\nOverload: ${scenario.title}. Capacity ${unguarded.capacity.toFixed(0)}/s, ${unguarded.unloadedMs.toFixed(0)} ms unloaded`,
    );
    const results = {};
    for (const guard of GUARDS) {
      progress(`  riding the spike: ${guard}`);
      results[guard] = await withService(guard, scenario, (callers) => ride(callers, scenario, unguarded));
    }
    progress('');
    for (const [guard, { goodput, addedMs, critical, failedCalm, recoveryMs }] of Object.entries(results)) {
      const recovery = recoveryMs > CALM_MS - 200 ? 'not within 3 s' : `${recoveryMs.toFixed(0)} ms`;
      const spike = `goodput ${percent(goodput)}, p99 +${addedMs.toFixed(0)} ms, critical served ${percent(critical)}`;
      console.log(`  ${guard.padEnd(20)} ${spike}, failed at 70% ${failedCalm}, recovery ${recovery}`);
    }
    const { goodput, addedMs, critical, failedCalm, recoveryMs } = results.muruna;
    const isMet = goodput >= 0.9 && addedMs <= 150 && critical >= 0.99 && failedCalm === 0 && recoveryMs <= 2000;
    verdict('goodput 90%, p99 within 150 ms after 2 s, 99% of critical, none failed at 70%, recovery in 2 s', isMet);
  }
}

import { PATIENCE_MS } from '../../overload/targets.ts';
import { seededRandom } from '../../support/random.ts';
import { show, verdict } from '../report.ts';
import { arrivals, closedLoop } from './load.ts';
import { withService } from './overload.ts';

const CALM_MS = 1500;
const SPIKE_MS = 8000;

const CASES = [
  { title: 'a pool', path: '/pool/1' },
  { title: 'the CPU, before any await', path: '/cpu' },
  { title: 'the CPU, after an await', path: '/cpu-after-await' },
].filter(({ title }) => title.includes(process.env.CASE ?? ''));

const countServed = (results) => results.filter(({ status, ms }) => status === 200 && ms <= PATIENCE_MS).length;

async function measureCapacity(callers, path) {
  await closedLoop(20, 500, () => callers.get(path));
  return closedLoop(20, 2000, () => callers.get(path));
}

/** One caller sends a tenth of capacity throughout. Another sends half of it, and then ten times it. */
async function flood(callers, path, capacity) {
  const send = (address, load, ms, seed) =>
    arrivals(load * capacity, ms, seededRandom(seed), () => callers.get(path, { address }));
  const phase = (load, ms) => Promise.all([send('10.1.0.1', 0.1, ms, 1), send('10.1.0.2', load, ms, 2)]);
  await phase(0.5, CALM_MS);
  const [quiet, loud] = await Promise.all((await phase(10, SPIKE_MS)).map((replies) => Promise.all(replies)));
  return {
    goodput: countServed([...quiet, ...loud]) / ((capacity * SPIKE_MS) / 1000),
    quietServed: countServed(quiet) / quiet.length,
  };
}

export async function shedTenfold() {
  for (const { title, path } of CASES) {
    const capacity = await withService('none', { isKeptAlive: true, connections: 20 }, (callers) =>
      measureCapacity(callers, path),
    );
    const { goodput, quietServed } = await withService('muruna', { isKeptAlive: true, connections: 2500 }, (callers) =>
      flood(callers, path, capacity),
    );
    console.log(`\nshed(): ten times the capacity of ${title}, which is ${show(capacity)} a second`);
    verdict(`goodput at least 90%: ${show(100 * goodput)}%`, goodput >= 0.9);
    verdict(`quiet caller served at least 99%: ${show(100 * quietServed)}%`, quietServed >= 0.99);
  }
}

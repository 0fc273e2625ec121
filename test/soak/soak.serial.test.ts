// `pnpm soak` runs this for ten minutes; the test suite runs a short form. SEED picks other faults.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { Callers } from './callers.ts';
import { faultsOn } from './faults.ts';
import { restartableUpstream } from './upstream.ts';

const IS_FULL = process.env.SOAK === 'full';
const [ROUNDS, ROUND_MS] = IS_FULL ? [10, 60_000] : [3, 10_000];
const SEED = Number(process.env.SEED ?? 1);
const DEADLINE_MS = 1000;

/** A write that was sent just before the deadline still gets its 300 ms; the rest is for a shared machine. */
const LATEST_ANSWER_MS = DEADLINE_MS + 300 + 500;

const say = (text) => IS_FULL && process.stdout.write(`${text}\n`);

async function startWorld() {
  const [redis, upstream, token] = [await startRedis('--appendonly', 'yes'), await restartableUpstream(), randomUUID()];
  onTestFinished(upstream.stop);
  const env = { REDIS: redis.url, UPSTREAM: upstream.url, MURUNA_TOKEN: token, DEADLINE_MS, NODE_ENV: 'test' };
  const start = () => startService(new URL('service.mjs', import.meta.url), env, ['--expose-gc']);
  const fleet = await Promise.all([start(), start()]);
  const random = seededRandom(SEED);
  async function change(command) {
    const init = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(command) };
    const response = await fetch(`${fleet[Math.floor(2 * random())].url}/control/changes`, init);
    expect(await response.json()).toHaveProperty('reach');
  }
  return { redis, upstream, fleet, random, change };
}

/** Plays one group of faults after another, in a seeded order that comes to each of them in turn. */
async function playFaults(faults, random, isOver, played) {
  for (let deck = []; !isOver(); ) {
    if (deck.length === 0) {
      const shuffled = faults.map((fault) => [random(), fault]).sort(([a], [b]) => a - b);
      deck = shuffled.map(([, fault]) => fault).sort(([a], [b]) => played.has(b) - played.has(a));
    }
    const [name, begin] = deck.pop();
    played.add(name);
    const end = await begin();
    await sleep((IS_FULL ? 2 : 1) * (300 + 1200 * random()));
    await end();
    // Redis is mostly up, or no payment would run.
    await sleep(name.startsWith('Redis') ? 4000 : 300);
  }
}

/** Read when traffic has stopped and idle connections have closed, so that only what is left over shows. */
function vitalsAtRest(service) {
  return eventually(async () => {
    const vitals = await (await fetch(`${service.url}/vitals`)).json();
    expect(vitals.stillRunning).toEqual([]);
    expect(vitals.sockets).toBeLessThanOrEqual(4);
    return vitals;
  });
}

describeWith('redis-server')('two instances under random faults', () => {
  test('answer everyone in time, charge once, and stay flat', { timeout: ROUNDS * (ROUND_MS + 60_000) }, async () => {
    const world = await startWorld();
    const { fleet, random, change } = world;
    const faults = Object.entries(faultsOn(world));
    const groups = ['upstream', 'Redis', 'set'].map((word) => faults.filter(([name]) => name.startsWith(word)));
    const callers = new Callers(fleet, seededRandom(SEED + 1));
    const played = new Set();
    const vitals = [];

    for (let round = 1; round <= ROUNDS; round++) {
      const endsAt = performance.now() + ROUND_MS;
      const isOver = () => performance.now() > endsAt;
      await Promise.all([
        callers.runUntil(isOver),
        ...groups.map((group) => playFaults(group, random, isOver, played)),
      ]);
      for (const { child, output } of fleet) expect(child.exitCode, output.slice(-2000)).toBeNull();
      await change({ command: 'undo', all: true });
      vitals.push(await Promise.all(fleet.map(vitalsAtRest)));
      say(`Minute ${round}: ${JSON.stringify(vitals.at(-1))} ${JSON.stringify(callers.statuses)}`);
    }

    const charges = fleet.flatMap(({ output }) => output.match(/^charged .*$/gm));
    say(`${played.size} kinds of fault, ${charges.length} charges, slowest answer ${Math.round(callers.slowestMs)} ms`);
    expect(callers.statuses).not.toHaveProperty('unanswered');
    expect(callers.statuses).not.toHaveProperty('500');
    expect(callers.slowestMs).toBeLessThan(LATEST_ANSWER_MS);
    expect(charges.length).toBeGreaterThan(100);
    expect(new Set(charges).size).toBe(charges.length);
    for (const [index, { output }] of fleet.entries()) {
      expect(output).not.toMatch(/^warning /m);
      const [settled, last] = [vitals[Math.floor(ROUNDS / 3)][index], vitals.at(-1)[index]];
      expect(last.heapMb).toBeLessThan(settled.heapMb + 3);
      expect(last.listeners).toBe(settled.listeners);
      expect(last.series).toBeLessThanOrEqual(settled.series + 20);
    }
  });
});

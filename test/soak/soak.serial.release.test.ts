// `pnpm soak` runs this for ten minutes; the test suite runs a short form. SEED picks other faults.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { slowLink } from '../support/slow-link.ts';
import { Callers } from './callers.ts';
import { faultsOn } from './faults.ts';
import { restartableUpstream } from './upstream.ts';

const IS_FULL = process.env.SOAK === 'full';
const [ROUNDS, ROUND_MS] = IS_FULL ? [10, 60_000] : [3, 10_000];
const SEED = Number(process.env.SEED ?? 1);
const DEADLINE_MS = 1000;

/** A read may wait for a far Redis on top of its deadline, and a payment waits for a frozen one. The rest is for a shared machine. */
const LATEST_ANSWER_MS = { GET: DEADLINE_MS + 500 + 500, POST: 5000 + 1500 + 1500 };

/** What a retry gets when the instance was killed in mid-payment. */
const INTERRUPTED = '500 IDEMPOTENT_REPLY_LOST';

const say = (text) => IS_FULL && process.stdout.write(`${text}\n`);

async function startWorld() {
  const [redis, upstream, token] = [await startRedis('--appendonly', 'yes'), await restartableUpstream(), randomUUID()];
  onTestFinished(upstream.stop);
  const [link, postgres] = [await slowLink(redis.port), await startPostgres()];
  onTestFinished(postgres.stop);
  // No unique column, so an order that ran twice would show.
  await postgres.call('create table orders (id int)');
  const env = {
    REDIS: link.url,
    DATABASE_URL: postgres.url,
    UPSTREAM: upstream.url,
    MURUNA_TOKEN: token,
    DEADLINE_MS,
    NODE_ENV: 'test',
  };
  const start = () => startService(new URL('service.mjs', import.meta.url), env, ['--expose-gc']);
  const fleet = await Promise.all([start(), start(), start()]);
  const killed = [];
  /** Only the third is ever killed, so that the others show whether a process stays flat. */
  async function killOne() {
    killed.push(fleet[2]);
    await fleet[2].stop();
    return async () => {
      fleet[2] = await start();
    };
  }
  const random = seededRandom(SEED);
  async function change(command) {
    const init = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(command) };
    const response = await fetch(`${fleet[Math.floor(2 * random())].url}/control/changes`, init);
    expect(await response.json()).toHaveProperty('reach');
  }
  return { redis, link, postgres, upstream, fleet, killed, killOne, random, change };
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
    expect(vitals.sockets).toBeLessThanOrEqual(7);
    return vitals;
  });
}

describeWith('redis-server', 'postgres')('three instances under random faults', () => {
  test('answer everyone in time, charge once, and stay flat', { timeout: ROUNDS * (ROUND_MS + 60_000) }, async () => {
    const world = await startWorld();
    const { fleet, killed, postgres, random, change } = world;
    const callers = new Callers(fleet, seededRandom(SEED + 1));
    const faults = Object.entries(faultsOn(world, callers));
    const groups = ['upstream', 'Redis', 'set', 'other'].map((word) =>
      faults.filter(([name]) => name.startsWith(word)),
    );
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
      vitals.push(await Promise.all(fleet.slice(0, 2).map(vitalsAtRest)));
      say(`Minute ${round}: ${JSON.stringify(vitals.at(-1))} ${JSON.stringify(callers.statuses)}`);
    }

    const charges = [...fleet, ...killed].flatMap(({ output }) => output.match(/^charged .*$/gm) ?? []);
    const rows = (await postgres.call('select id from orders')).map(({ id }) => id);
    const { slowestMs, flood, statuses, ordered } = callers;
    say(`${played.size} kinds of fault, ${killed.length} kills, ${charges.length} charges, ${rows.length} orders`);
    say(JSON.stringify({ slowestMs, flood }));
    expect(Object.keys(statuses).filter((name) => /^(500|unanswered)/.test(name) && name !== INTERRUPTED)).toEqual([]);
    // The short form shares its machine, so there it is enough that no caller went unanswered.
    if (IS_FULL) for (const method of ['GET', 'POST']) expect(slowestMs[method]).toBeLessThan(LATEST_ANSWER_MS[method]);
    expect([killed.length > 0, flood.served < flood.sent, ordered.size > 20]).toEqual([true, true, true]);
    expect(new Set(rows).size).toBe(rows.length);
    expect([...ordered].filter((id) => !rows.includes(id))).toEqual([]);
    expect(charges.length).toBeGreaterThan(100);
    expect(new Set(charges).size).toBe(charges.length);
    for (const [index, { output }] of fleet.slice(0, 2).entries()) {
      expect(output.match(/^warning .*/gm)).toBeNull();
      const [settled, last] = [vitals[Math.floor(ROUNDS / 3)][index], vitals.at(-1)[index]];
      expect(last.heapMb).toBeLessThan(settled.heapMb + 3);
      expect(last.listeners).toBe(settled.listeners);
      expect(last.series).toBeLessThanOrEqual(settled.series + 20);
    }
  });
});

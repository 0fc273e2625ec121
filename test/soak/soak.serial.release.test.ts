// `pnpm soak` runs this for ten minutes; the test suite runs a short form. SEED picks other faults, and
// ROUND_MS shortens each of the ten rounds.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sampleIn } from '../support/harness.ts';
import { send } from '../support/load.ts';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { startRedis } from '../support/redis.ts';
import { slowLink } from '../support/slow-link.ts';
import { Callers, LIBRARIES, OPERATIONS } from './callers.ts';
import { checkedFaultsOn } from './checked-faults.ts';
import { faultsOn } from './faults.ts';
import { Tally } from './tally.ts';
import { startUpstreams } from './upstream.ts';

const IS_FULL = process.env.SOAK === 'full';
const [ROUNDS, ROUND_MS] = IS_FULL ? [10, Number(process.env.ROUND_MS ?? 60_000)] : [3, 10_000];
const SEED = Number(process.env.SEED ?? 1);
const DEADLINE_MS = 1000;

/** A read may wait for a far Redis on top of its deadline, and a payment waits for a frozen one. The rest is for a shared machine. */
const LATEST_ANSWER_MS = { GET: DEADLINE_MS + 500 + 500, POST: 5000 + 1500 + 1500 };

/** A healthy call can still time out, when a far Redis or a busy machine has used up its time. */
const LEAST_SERVED = IS_FULL ? 0.95 : 0.7;
const MOST_SOCKETS = 8;
/** The breakers of failing callers take about 3 KB each, and some dependencies take minutes to reach their cap of 1,000. */
const HEAP_GROWTH_MB = IS_FULL ? 6 : 3;

/** What a retry gets when the instance was killed in mid-payment, or a checkout failed after its outside write. */
const INTERRUPTED = '500 IDEMPOTENT_REPLY_LOST';

const say = (text) => IS_FULL && process.stdout.write(`${text}\n`);

async function startWorld() {
  const [redis, servers, token] = [await startRedis('--appendonly', 'yes'), await startUpstreams(), randomUUID()];
  const [link, postgres] = [await slowLink(redis.port), await startPostgres()];
  onTestFinished(postgres.stop);
  // No unique column, so an order that ran twice would show.
  await postgres.call('create table orders (id int); create table checkouts (id text)');
  const env = {
    REDIS: link.url,
    DATABASE_URL: postgres.url,
    UPSTREAM: servers.upstream.url,
    STEADY: servers.steady.url,
    REPLICAS: servers.replicas.map(({ url }) => url).join(),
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
  const headers = { authorization: `Bearer ${token}` };
  async function change(command, { url } = fleet[Math.floor(2 * random())]) {
    const response = await fetch(`${url}/control/changes`, { method: 'POST', headers, body: JSON.stringify(command) });
    const result = await response.json();
    expect(result, result.detail).toHaveProperty('reach');
    return result;
  }
  for (const instance of fleet) {
    for (const path of ['/readyz', '/search']) await (await fetch(instance.url + path)).text();
    [{ id: instance.id }] = (await (await fetch(`${instance.url}/control/status`, { headers })).json()).instances;
  }
  return { ...servers, redis, link, postgres, fleet, killed, killOne, random, change };
}

/** Uses up the labels that go to the first names, so that the soak runs on full tables and their filling is no growth. */
async function fillNames({ url }, origins) {
  const operations = [...OPERATIONS, ...Array.from({ length: 250 }, (_, index) => `Early${index}`)];
  const callsTo = (some, way) => some.map((origin) => `/call/${way}/${new URL(origin.url).port}`);
  const paths = [
    ...operations.map((name) => `/graphql?operation=${name}`),
    ...callsTo(origins.slice(0, 105), 'agent'),
    ...(IS_FULL ? ['webhook', 'fetch'].flatMap((way) => callsTo(origins, way)) : []),
  ];
  const request = (index) => ({ url: url + paths[index], method: 'POST', headers: { 'x-user': `early-${index}` } });
  await send({ total: paths.length, concurrency: 3, request });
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
async function vitalsAtRest({ fleet, seen }, checks) {
  let vitals;
  const allEnded = async () => {
    vitals = await Promise.all(fleet.slice(0, 2).map(async ({ url }) => (await fetch(`${url}/vitals`)).json()));
    expect(vitals.flatMap(({ stillRunning }) => stillRunning).join()).toBe('');
    expect(Math.max(...vitals.map(({ sockets }) => sockets)), 'sockets').toBeLessThanOrEqual(MOST_SOCKETS);
    expect(seen.openCalls, 'open calls').toBe(0);
  };
  await checks.check('nothing runs at rest', () => vi.waitFor(allEnded, { timeout: 30_000, interval: 500 }));
  return vitals.map(({ stillRunning, ...figures }) => figures);
}

const repeatsIn = (items) => items.toSorted().filter((item, index, sorted) => item === sorted[index - 1]);

function expectAllAnswered({ statuses, slowest, flood }) {
  say(`Requests: ${Object.values(statuses).reduce((sum, count) => sum + count)} ${JSON.stringify(statuses)}`);
  say(JSON.stringify({ slowest, flood }));
  expect
    .soft(Object.keys(statuses).filter((name) => /^(500|unanswered)/.test(name) && name !== INTERRUPTED))
    .toEqual([]);
  // The short form shares its machine, so there it is enough that no caller went unanswered.
  if (IS_FULL)
    for (const method of ['GET', 'POST']) expect.soft(slowest[method].ms).toBeLessThan(LATEST_ANSWER_MS[method]);
  expect.soft(flood.served).toBeLessThan(flood.sent);
}

async function expectNothingTwice({ fleet, killed, postgres, seen }, { ordered, checkedOut }) {
  const charges = [...fleet, ...killed].flatMap(({ output }) => output.match(/^charged .*$/gm) ?? []);
  const idsIn = async (table) => (await postgres.call(`select id from ${table}`)).map(({ id }) => id);
  const [orders, checkouts] = [await idsIn('orders'), await idsIn('checkouts')];
  const writes = new Tally();
  for (const write of seen.writes) writes.add('by way', write.split(' ')[0]);
  const repeats = [charges, orders, checkouts, seen.writes].flatMap(repeatsIn);
  say(`${killed.length} kills, ${charges.length} charges, ${orders.length} orders, ${checkouts.length} checkouts`);
  say(
    `Outside writes that arrived: ${seen.writes.length}\n${writes}\nAnything that ran or arrived twice: ${repeats.length}`,
  );

  expect.soft(repeats).toEqual([]);
  expect.soft([...ordered].filter((id) => !orders.includes(id))).toEqual([]);
  expect.soft([...checkedOut].filter((id) => !checkouts.includes(id))).toEqual([]);
  expect.soft(checkouts.filter((id) => !seen.writes.includes(`checkout ${id}`))).toEqual([]);
  expect
    .soft(Object.keys(writes.counts['by way']).sort())
    .toEqual([...LIBRARIES, 'checkout', 'replicas', 'webhook'].sort());
  expect.soft(charges.length).toBeGreaterThan(50);
  expect.soft(ordered.size).toBeGreaterThan(10);
  expect.soft(checkedOut.size).toBeGreaterThan(3);
}

function expectHealthyCallsServed(calls) {
  say(`Calls, by whether their dependency was healthy:\n${calls}`);
  const names = [
    ...LIBRARIES.map((name) => `guarded ${name}`),
    'replicas',
    'anyOrigin',
    'watched',
    'a query in a busy pool',
  ];
  for (const kind of names.map((name) => `healthy: ${name}`))
    expect
      .soft(calls.count(kind, 'served') / calls.total(kind), `${calls}\n${kind}`)
      .toBeGreaterThanOrEqual(LEAST_SERVED);
}

async function expectNamesCounted({ url }, index, { marked }) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const requests = (labels) => sampleIn(metrics, 'http_server_request_duration_seconds_count', labels) ?? 0;
  const failedLines = metrics.split('\n').filter((line) => /error_type="[^"]/.test(line));
  const failed = sampleIn(failedLines.join('\n'), 'http_server_request_duration_seconds_count');
  const named = Object.fromEntries([...OPERATIONS, 'other'].map((operation) => [operation, requests({ operation })]));
  const watched = sampleIn(metrics, 'muruna_watched_calls_total');
  say(
    `Instance ${index + 1}: operations ${JSON.stringify(named)}, ${failed} marked as failed, ${watched} watched calls`,
  );

  for (const [operation, count] of Object.entries(named)) expect.soft(count, operation).toBeGreaterThan(0);
  // A caller that disconnects does not see its response.
  expect.soft(failed).toBeGreaterThanOrEqual(marked[index]);
  expect.soft(failed).toBeLessThanOrEqual(await (await fetch(`${url}/marked`)).json());
  expect.soft(sampleIn(metrics, 'muruna_watched_calls_total', { host: 'other' })).toBeGreaterThan(0);
}

function expectFlat({ output }, rounds) {
  const [settled, last] = [rounds[Math.floor(ROUNDS / 3)], rounds.at(-1)];
  expect.soft(output.match(/^warning .*/gm)).toBeNull();
  expect.soft(last.heapMb).toBeLessThan(settled.heapMb + HEAP_GROWTH_MB);
  expect.soft(last.listeners).toBe(settled.listeners);
  expect.soft(last.kindsOfSeries).toBeLessThanOrEqual(settled.kindsOfSeries + 20);
  expect.soft(last.series).toBeLessThan(3000);
  expect.soft(last.operations).toBeLessThanOrEqual(501);
  expect.soft(last.hosts).toBeLessThanOrEqual(201);
}

describeWith('redis-server', 'postgres')('three instances under random faults', () => {
  test('answer everyone in time, write once, and stay flat', { timeout: ROUNDS * (ROUND_MS + 90_000) }, async () => {
    const world = await startWorld();
    const { fleet, random, change } = world;
    const [callers, checks] = [new Callers(world, seededRandom(SEED + 1)), new Tally()];
    const faults = Object.entries({ ...faultsOn(world, callers), ...checkedFaultsOn(world, checks, callers.calls) });
    const groups = ['upstream', 'replica', 'origins', 'Redis', 'set', 'live', 'other'].map((word) =>
      faults.filter(([name]) => name.startsWith(word)),
    );
    const played = new Set();
    const checkedNames = faults.map(([name]) => name).filter((name) => /^(live|other)/.test(name));
    const vitals = [];
    await Promise.all(fleet.slice(0, 2).map((instance) => fillNames(instance, world.origins)));

    for (let round = 1; round <= ROUNDS; round++) {
      const endsAt = performance.now() + ROUND_MS;
      // On a slow machine the last round goes on until the faults that are checked have had their turn.
      const isOver = () =>
        performance.now() > endsAt && (round < ROUNDS || checkedNames.every((name) => played.has(name)));
      await Promise.all([
        callers.runUntil(isOver),
        ...groups.map((group) => playFaults(group, random, isOver, played)),
      ]);
      for (const { child, output } of fleet) expect(child.exitCode, output.slice(-2000)).toBeNull();
      await change({ command: 'undo', all: true });
      vitals.push(await vitalsAtRest(world, checks));
      say(`Round ${round}: ${JSON.stringify(vitals.at(-1))} ${JSON.stringify(callers.statuses)}`);
    }

    say(`${played.size} kinds of fault. Checks:\n${checks}`);
    const outcomes = Object.values(checks.counts).flatMap(Object.keys);
    expect.soft(new Set(outcomes), `${checks}`).toEqual(new Set(['held']));
    expectAllAnswered(callers);
    await expectNothingTwice(world, callers);
    expectHealthyCallsServed(callers.calls);
    for (const [index, instance] of fleet.slice(0, 2).entries()) {
      await expectNamesCounted(instance, index, callers);
      expectFlat(
        instance,
        vitals.map((round) => round[index]),
      );
    }
  });
});

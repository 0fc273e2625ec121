import { setTimeout as sleep } from 'node:timers/promises';
import { createResilience } from 'muruna';
import pg from 'pg';
import { pino } from 'pino';
import { startPostgres } from '../support/postgres.ts';
import { seededRandom } from '../support/random.ts';
import { show, verdict } from './report.ts';

/** Three deadlines, so that a queue which never empties has time to do its harm. */
const RUN_MS = 30_000;
const LOADS = [0.5, 1, 1.33, 2, 3];
const CONNECTIONS = 5;

const WORKLOADS = [
  { name: 'reads of 300 ms', meanMs: 300, spread: () => 1, access: 'read', max: CONNECTIONS },
  { name: 'writes of 50 to 350 ms', meanMs: 200, spread: (draw) => 0.25 + 1.5 * draw, max: CONNECTIONS },
  {
    name: 'reads of 300 ms, half the pool granted',
    meanMs: 300,
    spread: () => 1,
    access: 'read',
    max: 2 * CONNECTIONS,
  },
];

/** Calls arrive at random, whether or not earlier ones have ended. */
function callsOf({ meanMs, spread }, load, seed) {
  const random = seededRandom(seed);
  const gapMs = () => (-Math.log(1 - random()) * meanMs) / (load * CONNECTIONS);
  const calls = [];
  for (let at = gapMs(); at < RUN_MS; at += gapMs()) calls.push({ at, seconds: (meanMs * spread(random())) / 1000 });
  return calls;
}

async function play(server, user, { max, access }, calls, isGuarded) {
  if (max > CONNECTIONS) await server.call(`create role ${user} login connection limit ${CONNECTIONS}`);
  const pool = new pg.Pool({
    host: '127.0.0.1',
    port: server.port,
    database: 'postgres',
    max,
    user: max > CONNECTIONS ? user : 'shop',
  });
  const resilience = createResilience({ service: 'bench', logger: pino({ level: 'silent' }) });
  const db = isGuarded ? resilience.postgres({ name: 'db', pool }) : undefined;
  const counts = { served: 0, connections: 0, openings: 0 };
  pool.on('connect', () => counts.connections++).on('error', () => {});
  for (const event of ['breaker', 'endpointBreaker'])
    resilience.on(event, ({ to }) => to === 'open' && counts.openings++);
  const send = (...query) => (db ? db.query(...query, { access }) : pool.query(...query));
  const count = () => counts.served++;
  // Under overload the two serve different calls. So that luck plays no part, the nth that is sent gets the nth duration.
  let sent = 0;
  const seconds = { toPostgres: () => calls[sent++ % calls.length].seconds };
  for (const { at } of calls) setTimeout(() => send('select pg_sleep($1)', [seconds]).then(count, () => {}), at);
  await sleep(RUN_MS);
  const result = { ...counts };
  await Promise.all([pool.end(), resilience.close()]);
  return result;
}

/** Statements so short that round trips and CPU are most of their cost. The two take turns, after one to warm up. */
async function shortStatements(server, text, access) {
  const pool = new pg.Pool({ connectionString: server.url, max: CONNECTIONS });
  const resilience = createResilience({ service: 'bench', logger: pino({ level: 'silent' }) });
  const db = resilience.postgres({ name: 'db', pool });
  const served = [0, 0];
  for (let turn = 0; turn < 6; turn++) {
    const endAt = performance.now() + 500;
    const send = async () => {
      while (performance.now() < endAt) {
        await (turn % 2 ? db.query(text, [1], { access }) : pool.query(text, [1]));
        if (turn >= 2) served[turn % 2]++;
      }
    };
    await Promise.all(Array.from({ length: 3 * CONNECTIONS }, send));
  }
  await Promise.all([pool.end(), resilience.close()]);
  console.log(`  ${text}, as a ${access}: ${show((100 * served[1]) / served[0])}%`);
}

export async function pool() {
  const server = await startPostgres();
  const rows = [];
  for (const [index, workload] of WORKLOADS.entries()) {
    console.log(`\nA pool of ${workload.max}, for ${RUN_MS / 1000} s: ${workload.name}`);
    const compare = async (load, step) => {
      const calls = callsOf(workload, load, 1 + 10 * index + step);
      const [bare, ours] = await Promise.all(
        [false, true].map((isGuarded) => play(server, `load_${step}_${isGuarded}`, workload, calls, isGuarded)),
      );
      return { load, bare, ours, share: ours.served / bare.served };
    };
    for (const row of await Promise.all(LOADS.map(compare))) {
      const { load, bare, ours, share } = row;
      rows.push(row);
      console.log(
        `  ${load}× capacity`.padEnd(18),
        `bare ${bare.served} over ${bare.connections} connections, postgres() ${ours.served} over ${ours.connections}: ${show(100 * share)}%`,
      );
    }
  }
  console.log('\nShort statements, which have no target');
  for (const text of ['select $1::int, pg_sleep(0.01)', 'select $1::int'])
    for (const access of ['read', 'write']) await shortStatements(server, text, access);
  await server.stop();
  const least = Math.min(...rows.map(({ share }) => share));
  const openings = rows.reduce((sum, { ours }) => sum + ours.openings, 0);
  verdict(
    `under the seeded loads, postgres() serves at least ${show(100 * least)}% of what the bare pool serves; target 95%`,
    least >= 0.95,
  );
  verdict(`${openings} breakers opened; target 0`, openings === 0);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { eventually } from '../support/redis.ts';

const SERVICE = new URL('./payment-service.mjs', import.meta.url);
const PAYMENTS = 1000;
const SEED = Number(process.env.SEED ?? 1);

async function pay({ url }, order, workMs, { isDropped = false, waitMs = 20_000 } = {}) {
  const reply = await fetch(`${url}/charges`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'idempotency-key': `order-${order}`,
      ...(isDropped && { 'x-drop-reply': 1 }),
    },
    body: JSON.stringify({ order, workMs }),
    signal: AbortSignal.timeout(waitMs),
  });
  return { status: reply.status, isReplay: reply.headers.has('idempotent-replayed'), body: await reply.json() };
}

describeWith('postgres')('payments in separate processes, on PostgreSQL', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table charges (id serial, order_id int)');
  });
  beforeEach(() => server.call('delete from charges'));
  afterAll(() => server.stop());

  const launch = () => startService(SERVICE, { DATABASE_URL: server.url });
  const rows = () => server.call('select id, order_id as order from charges order by order_id');

  test('an instance that is paused past its lease loses the key, and does not claim success when it wakes', async () => {
    const [paused, other] = await Promise.all([launch(), launch()]);
    const first = pay(paused, -1, 1500);
    await paused.waitFor(/charged/);
    paused.child.kill('SIGSTOP');
    await eventually(async () => expect((await pay(other, -1, 1500)).status).toBe(201));
    paused.child.kill('SIGCONT');

    expect((await first).status).toBe(503);
    expect(await rows()).toEqual([(await pay(paused, -1, 1500)).body]);
    await Promise.all([paused.stop(), other.stop()]);
  });

  test('1,000 payments leave 1,000 rows, through kills, pauses and dropped replies', { timeout: 240_000 }, async () => {
    const [random, faultRandom] = [seededRandom(SEED), seededRandom(SEED + 1)];
    const everyProcess = await Promise.all([launch(), launch(), launch()]);
    const instances = [...everyProcess];
    const [successes, faults] = [[], []];

    /** Strikes just after an instance has written a row. Every other pause outlasts the lease. */
    async function injectFault(number) {
      const index = Math.floor(faultRandom() * instances.length);
      const victim = instances[index];
      await Promise.race([new Promise((resolve) => victim.child.once('output', resolve)), sleep(500)]);
      await sleep(faultRandom() * 10);
      if (number % 2 === 0) {
        await victim.stop();
        instances[index] = await launch();
        everyProcess.push(instances[index]);
      } else {
        victim.child.kill('SIGSTOP');
        await sleep(number % 4 === 1 ? 800 : faultRandom() * 300);
        victim.child.kill('SIGCONT');
      }
    }

    /** Tries instances at random. A tenth of the replies are dropped, and a tenth of the tries give up early. */
    async function payUntilDone(order, workMs) {
      for (;;) {
        const target = instances[Math.floor(random() * instances.length)];
        const options = { isDropped: random() < 0.1, waitMs: random() < 0.1 ? 20 : 5000 };
        const reply = await pay(target, order, workMs, options).catch(() => undefined);
        if (reply?.status === 201) return successes.push(reply);
        expect([undefined, 409, 502, 503, 504]).toContain(reply?.status);
        await sleep(25);
      }
    }

    let next = 0;
    async function customer() {
      for (let order = next++; order < PAYMENTS; order = next++) {
        // By progress and not by time, so that a fast machine gets as many.
        if (order % 80 === 40) faults.push(Promise.resolve(faults.at(-1)).then(injectFault.bind(null, faults.length)));
        await faults.at(-2);
        const workMs = Math.floor(random() * 30);
        await Promise.all(Array.from({ length: random() < 0.2 ? 2 : 1 }, () => payUntilDone(order, workMs)));
      }
    }
    await Promise.all(Array.from({ length: 16 }, customer));
    await Promise.all(faults);

    const charges = await rows();
    expect(charges.map(({ order }) => order)).toEqual(Array.from({ length: PAYMENTS }, (_, order) => order));
    for (const { body } of successes) expect(body).toEqual(charges[body.order]);
    // The faults did strike in mid-payment.
    const runs = everyProcess.flatMap(({ output }) => output.match(/^charged/gm) ?? []);
    expect(runs.length).toBeGreaterThan(PAYMENTS);
    expect(successes.filter(({ isReplay }) => isReplay).length).toBeGreaterThan(50);
  });
});

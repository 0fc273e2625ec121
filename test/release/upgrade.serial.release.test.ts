// Three instances are replaced one by one under traffic: the last release by the current build, and back again.
// test/redis/rolling-upgrade has the details of a fleet that stays mixed.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { TOKEN } from '../control/support.ts';
import { send } from '../support/callers.ts';
import { fakeUpstream } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { ROOT, run, startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { builtRelease, onRelease } from '../support/releases.ts';

const RELEASE = '0.2.0';
const SERVICE = new URL('replaced-service.mjs', import.meta.url);
const STORES = ['redis', 'postgres'];

async function startFleet(...versions) {
  const [redis, postgres, bank] = [await startRedis(), await startPostgres(), await fakeUpstream()];
  onTestFinished(postgres.stop);
  // No unique column, so a payment that ran twice would show.
  await postgres.call('create table payments (key text)');
  const env = { REDIS: redis.url, DATABASE_URL: postgres.url, BANK: bank.url, MURUNA_TOKEN: TOKEN };
  const files = { old: await onRelease(RELEASE, SERVICE), current: SERVICE };
  async function start(version) {
    const instance = await startService(files[version], env);
    onTestFinished(() => instance.stop());
    expect((await send(`${instance.url}/readyz`)).status).toBe(200);
    return instance;
  }
  const instances = await Promise.all(versions.map(start));
  /** The old instance is stopped as soon as the new one takes its traffic, so it still has requests to finish. */
  async function replace(index, version) {
    const [leaving] = instances.splice(index, 1, await start(version));
    expect(await leaving.stop('SIGTERM'), leaving.output).toBe(0);
  }
  return { instances, replace, postgres, bank };
}

/** Runs one version's command against an instance. */
async function tryCommand(version, { url }, ...args) {
  const main = join(version === 'old' ? await builtRelease(RELEASE) : ROOT, 'dist/cli/main.js');
  const { code, output } = await run(process.execPath, [main, ...args], {
    env: { MURUNA_URL: url, MURUNA_TOKEN: TOKEN },
  });
  return { code, output };
}

async function command(...args) {
  const { code, output } = await tryCommand(...args);
  expect(code, output).toBe(0);
  return output;
}

/** Sends it again while Redis is late. */
function limited({ url }, path) {
  return eventually(async () => {
    const { status } = await send(url + path);
    expect(status).not.toBe(503);
    return status;
  });
}

/** Sends it again while the first request with that key runs, or its store is late. */
function pay({ url }, store, key, query = '') {
  return eventually(async () => {
    const { status, body } = await send(`${url}/pay/${store}${query}`, {
      method: 'POST',
      headers: { 'idempotency-key': key },
    });
    expect([409, 503]).not.toContain(status);
    return { status, body };
  });
}

/** Each payment goes to two instances at once. `stop()` gives every payment with its two responses. */
function startPaying(instances) {
  const payments = [];
  let isOver = false;
  async function keepPaying(store) {
    while (!isOver && payments.length < 4000) {
      const payment = { store, key: `payment-${payments.length}` };
      const turn = payments.push(payment);
      const payAt = (offset) =>
        eventually(() => pay(instances[(turn + offset) % instances.length], store, payment.key)).catch((error) => ({
          error,
        }));
      [payment.responses] = await Promise.all([Promise.all([0, 1].map(payAt)), sleep(100)]);
    }
  }
  const payers = [...STORES, ...STORES].map(keepPaying);
  async function stop() {
    isOver = true;
    await Promise.all(payers);
    return payments;
  }
  onTestFinished(stop);
  return { stop };
}

const everywhere = (instances, ask) => Promise.all(instances.map(ask));
const statusesOf = (instances, path) => everywhere(instances, async ({ url }) => (await send(url + path)).status);

function expectSuggestions(instances, isEnabled) {
  const ask = async ({ url }) => (await send(`${url}/suggestions`)).body;
  return eventually(async () => expect(await everywhere(instances, ask)).toEqual(instances.map(() => isEnabled)));
}

describeWith('redis-server', 'postgres', 'git')(`a fleet of ${RELEASE}`, { timeout: 300_000 }, () => {
  test('is upgraded and rolled back under traffic, and keeps its counts, keys and overrides', async () => {
    const { instances, replace, postgres, bank } = await startFleet('old', 'old', 'old');
    const paying = startPaying(instances);
    const stages = [];

    /** Spends a user's quota over the fleet, locks the user out, and checks that all of that holds from earlier stages. */
    async function expectShared() {
      const user = `user-${stages.length}`;
      const statuses = [];
      for (const instance of [...instances, ...instances]) statuses.push(await limited(instance, `/api?user=${user}`));
      expect([statuses[0], ...statuses.slice(3)]).toEqual([200, 429, 429, 429]);
      const newest = instances[(stages.length + 2) % 3];
      await eventually(async () => expect(await limited(newest, `/login?user=${user}`)).toBe(429));
      const paid = await Promise.all(STORES.map((store) => pay(newest, store, `${user}-${store}`)));
      stages.push({ user, paid });

      for (const instance of instances) {
        for (const { user, paid } of stages) {
          for (const path of ['/api', '/login']) expect(await limited(instance, `${path}?user=${user}`)).toBe(429);
          expect(await Promise.all(STORES.map((store) => pay(instance, store, `${user}-${store}`)))).toEqual(paid);
        }
      }
    }

    async function replaceAll(version) {
      for (const index of instances.keys()) {
        await command(version, instances[index], 'feature', 'off', 'suggestions');
        await replace(index, version);
        await expectSuggestions(instances, false);
        await command(version, instances[index], 'undo', 'features.suggestions.enabled');
        await expectSuggestions(instances, true);
        await expectShared();
      }
    }

    await expectShared();
    await replaceAll('current');

    // What only the current build stores must not trouble the release.
    const [first] = instances;
    await statusesOf(instances, '/search');
    await command('current', first, 'route', 'off', 'GET /search');
    await command('current', first, 'limit', 'api', '0', '--client', '203.0.113.0/24');
    await command('current', first, 'set', 'clients.stock.balance=failover', 'clients.stock.breakerMode=open');
    const [{ id }] = JSON.parse(await command('current', first, 'status', '--json')).instances;
    await command('current', first, 'drain', id);
    expect((await pay(first, 'postgres', 'failed', '?fails=yes')).status).toBe(502);
    expect(await statusesOf(instances, '/search')).toEqual([503, 503, 503]);

    await replaceAll('old');

    expect(await statusesOf(instances, '/search')).toEqual([200, 200, 200]);
    expect(await statusesOf(instances, '/stock')).toEqual([503, 503, 503]);
    expect((await pay(instances[0], 'postgres', 'failed', '?fails=yes')).body.code).toBe('IDEMPOTENT_REPLY_LOST');
    for (const name of ['status', 'audit']) expect(await command('old', instances[0], name)).toContain('GET /search');
    await command('old', instances[0], 'undo', '--all');
    await eventually(async () => expect(await statusesOf(instances, '/stock')).toEqual([200, 200, 200]));

    const payments = await paying.stop();
    expect(payments.length).toBeGreaterThan(50);
    for (const { responses } of payments) expect(responses).toEqual(Array(2).fill({ ...responses[0], status: 201 }));
    const all = [
      ...payments,
      ...stages.flatMap(({ user }) => STORES.map((store) => ({ store, key: `${user}-${store}` }))),
    ];
    const keysOf = (some) => some.map(({ key }) => key).sort();
    const charged = bank.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
    expect(charged.sort()).toEqual(['failed', ...keysOf(all)]);
    expect(keysOf(await postgres.call('select key from payments'))).toEqual(
      keysOf(all.filter(({ store }) => store === 'postgres')),
    );
  });

  test.each([
    ['old', 'old'],
    ['old', 'current'],
    ['current', 'old'],
    ['current', 'current'],
  ])('that is half upgraded obeys the %s command, sent to the %s instance', async (version, reached) => {
    const { instances } = await startFleet(reached, reached === 'old' ? 'current' : 'old');
    const muruna = (line) => command(version, instances[0], ...line.split(' '));
    await eventually(async () => expect(JSON.parse(await muruna('status --json')).instances).toHaveLength(2));
    await everywhere(instances, (instance) => limited(instance, '/api?user=ann'));

    expect(await muruna('top api')).toContain('2 instances');
    expect(JSON.parse(await muruna('count api ann --json')).used).toBeGreaterThanOrEqual(2);
    await muruna('count api ann --clear');
    expect(JSON.parse(await muruna('count api ann --json')).used).toBe(0);
    const changes = [
      'feature off suggestions',
      'breaker open stock',
      'limit api 0 --client bob',
      'retries off bank',
      'set policies.db.timeoutMs=900',
    ];
    await Promise.all(changes.map(muruna));
    await expectSuggestions(instances, false);
    await eventually(async () => {
      expect(await statusesOf(instances, '/stock')).toEqual([503, 503]);
      expect(await statusesOf(instances, '/api?user=bob')).toEqual([429, 429]);
      const reports = JSON.parse(await muruna('status --json')).instances;
      const settings = reports.map(({ dependencies }) =>
        Object.fromEntries(dependencies.map((one) => [one.name, one.settings])),
      );
      expect(settings).toMatchObject(Array(2).fill({ bank: { retry: false }, db: { timeoutMs: 900 } }));
    });
    for (const name of ['status', 'audit']) {
      const output = await muruna(name);
      expect(output).toContain('clients.stock.breakerMode');
      expect(output).not.toMatch(/undefined|NaN/);
    }
    if (version === 'current') expect(await muruna('routes')).toContain('GET /api');
    await muruna('undo --all');
    await expectSuggestions(instances, true);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import * as muruna from 'muruna';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CATALOGUE } from '../../packages/telemetry/src/catalogue.ts';
import { send } from '../support/callers.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { ALGORITHMS, FINISHED, openShop, REPLICAS, replyOf, visit } from './shop.mjs';

const VERSIONS = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

/** Moves every time in a value's text. A time is a number of 13 digits. */
const shifted = (value, byMs) =>
  JSON.parse(JSON.stringify(value).replace(/(?<![\w+/])\d{13}(?![\w+/])/g, (time) => Number(time) + byMs));

/** Writes the keys as if they had been pinned just now, and gives how far their times were moved. */
async function restore(url, { pinnedAt, keys }) {
  const byMs = Date.now() - pinnedAt;
  const redis = new Redis(url);
  for (const { key, type, value } of keys) {
    if (key.includes(':report:')) {
      const report = JSON.parse(gunzipSync(Buffer.from(value, 'base64')));
      await redis.set(key, gzipSync(JSON.stringify(shifted(report, byMs))));
    } else if (type === 'zset') {
      await redis.zadd(key, ...shifted(value, byMs + 60_000).reverse());
    } else if (type === 'string') {
      const doubles = new Float64Array(Uint8Array.from(Buffer.from(value, 'base64')).buffer);
      await redis.set(key, Buffer.from(doubles.map((number) => (number > 1e12 ? number + byMs : number)).buffer));
    } else if (type === 'list') {
      await redis.rpush(key, ...shifted(value, byMs));
    } else {
      // An instance is absent 8 s after it was last seen, which a slow machine could outlast.
      const fields = shifted(value, key.endsWith(':members') ? byMs + 60_000 : byMs);
      await redis.hset(key, value.reply ? { ...fields, reply: Buffer.from(value.reply, 'base64') } : fields);
    }
  }
  redis.disconnect();
  return byMs;
}

/** Every field's path and type, with an array's items taken together. */
function shapeOf(value, path = '') {
  if (value === null) return [path];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  const inner = Object.entries(value).flatMap(([key, item]) =>
    shapeOf(item, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
  return [path, `${path}: ${Array.isArray(value) ? 'array' : 'object'}`, ...inner];
}

/** The records of one command have the same time, and no order among themselves. */
const byPath = (records) => records.toSorted((a, b) => `${a.path} ${a.action}`.localeCompare(`${b.path} ${b.action}`));

/** A report has these only if the process stalled, or ran for two seconds, as it may have when it was pinned. */
const DEPENDS_ON_TIMING = /\.instances\[\]\.(traffic\[\]|callers\b|routes\[\]\.(blockedMs|long)\b)/;

const missingFrom = (current, pinned) => [...new Set(pinned)].filter((item) => !current.includes(item));

describeWith('redis-server', 'postgres')('release', () => {
  describe.each(VERSIONS)('%s', (version) => {
    const file = (name) => join(import.meta.dirname, version, name);
    const isAtLeast = (other) => version.localeCompare(other, 'en', { numeric: true }) >= 0;
    const pinned = (name) => JSON.parse(readFileSync(file(`${name}.json`), 'utf8'));

    async function open(options) {
      const shop = await openShop(muruna, { policyFile: file('policy.yaml'), ...options });
      onTestFinished(() => shop.close());
      await shop.get('/ops/readyz');
      return shop;
    }

    async function upgraded() {
      const { url } = await startRedis();
      const byMs = await restore(url, pinned('redis'));
      return { ...(await open({ redis: url })), before: shifted(pinned('control'), byMs) };
    }

    async function upgradedOnPostgres() {
      const { pinnedAt, statements } = pinned('postgres');
      const server = await startPostgres();
      onTestFinished(() => server.stop());
      await server.call(statements.join('\n'));
      await server.call("update muruna_idempotency set expires_at = expires_at + $1 * interval '1 ms'", [
        Date.now() - pinnedAt,
      ]);
      return open({ pool: server.pool() });
    }

    test('counts hold, for each algorithm, an address and a pace', async () => {
      const shop = await upgraded();
      const allowedOfSix = async (path) => {
        let allowed = 0;
        for (let sent = 0; sent < 6; sent++) allowed += (await shop.get(path)).ok;
        return allowed;
      };

      const left = [];
      for (const algorithm of ALGORITHMS) left.push(await allowedOfSix(`/${algorithm}?user=ann`));

      expect(left).toEqual([3, 4, 4, 0]);
      expect(await allowedOfSix('/leaky-bucket?user=cy')).toBe(1);
      expect(await allowedOfSix('/address')).toBe(3);
      await expect(shop.partner.run(() => 'sent')).rejects.toMatchObject({ code: 'QUOTA_EXHAUSTED' });
    });

    if (isAtLeast('0.2.0')) {
      test('a lockout holds after its count has lapsed, and a place stays taken', async () => {
        const shop = await upgraded();
        const statusOf = async (path) => (await shop.get(path)).status;

        const lockedOut = await shop.get('/login?user=ann');

        expect([lockedOut.status, lockedOut.headers.get('retry-after') > 80_000]).toEqual([429, true]);
        expect(await statusOf('/export?user=ann')).toBe(429);
        expect([await statusOf('/login?user=cy'), await statusOf('/export?user=cy')]).toEqual([200, 200]);
      });

      test('a higher limit ends a lockout, if its rule was stored', async () => {
        const shop = await upgraded();

        await shop.control('changes', { command: 'limit', name: 'login', limit: 5 });

        expect((await shop.get('/login?user=ann')).status).toBe(isAtLeast('0.3.0') ? 200 : 429);
      });
    }

    if (isAtLeast('0.2.0')) {
      test('replies in the PostgreSQL table replay byte for byte, and a key that a 5xx freed runs again', async () => {
        const shop = await upgradedOnPostgres();
        const { lost, ...whole } = pinned('postgres').replays;

        for (const [kind, reply] of Object.entries(whole)) expect(await replyOf(await shop.order(kind))).toEqual(reply);
        const lostAgain = await shop.order('lost');
        expect([lostAgain.status, (await lostAgain.json()).code]).toEqual([lost.status, 'IDEMPOTENT_REPLY_LOST']);
        expect((await shop.order('json', { item: 'rum' })).status).toBe(422);
        expect(shop.runs).toEqual(['failed']);
      });
    }

    if (isAtLeast('0.3.0')) {
      test('a final failure and a mark in the PostgreSQL table each keep their handler from running', async () => {
        const shop = await upgradedOnPostgres();

        for (const kind of ['charged', 'crashed']) {
          expect(await (await shop.order(kind)).json()).toMatchObject({ status: 500, code: 'IDEMPOTENT_REPLY_LOST' });
          expect((await shop.order(kind, { item: 'rum' })).status).toBe(422);
        }
        expect(shop.runs).toEqual([]);
      });

      test('overrides of a route, a subnet, a replica and an instance apply, and can be undone', async () => {
        const shop = await upgraded();
        const [, drained] = shop.before.status.instances;
        async function effects() {
          const { instances, overrides } = await shop.control('status');
          const { replicas } = instances[0].dependencies.find(({ name }) => name === 'search');
          return {
            route: (await shop.get('/search')).status,
            subnet: (await send(`${shop.url}/address`, { from: '127.0.9.7' })).status,
            isReplicaForced: replicas.find(({ replica }) => replica === REPLICAS[1]).isForced,
            drains: overrides
              .filter(({ path }) => path === `instances.${drained.id}.drained`)
              .map(({ caveats }) => caveats),
          };
        }

        expect(await effects()).toEqual({ route: 503, subnet: 429, isReplicaForced: true, drains: [[]] });
        expect((await shop.get('/ops/readyz')).status).toBe(200);
        await shop.control('changes', { command: 'undo', all: true });
        expect(await effects()).toEqual({ route: 200, subnet: 200, isReplicaForced: false, drains: [] });
      });
    }

    test('stored replies replay byte for byte, a running claim holds, and no handler runs', async () => {
      const shop = await upgraded();
      const { lost, ...whole } = pinned('replays');

      for (const [kind, reply] of Object.entries(whole)) expect(await replyOf(await shop.order(kind))).toEqual(reply);
      const lostAgain = await shop.order('lost');
      expect([lostAgain.status, (await lostAgain.json()).code]).toEqual([lost.status, 'IDEMPOTENT_REPLY_LOST']);
      expect((await shop.order('running')).status).toBe(409);
      for (const kind of FINISHED) expect((await shop.order(kind, { item: 'rum' })).status).toBe(422);
      expect(shop.runs).toEqual([]);
    });

    test('overrides apply, an undone one stays undone, and they can be undone', async () => {
      const shop = await upgraded();

      expect(byPath((await shop.control('status')).overrides)).toMatchObject(byPath(shop.before.status.overrides));
      expect([shop.suggestions.enabled, shop.reports.enabled]).toEqual([false, true]);
      expect([(await shop.get('/api')).status, (await shop.get('/work')).status]).toEqual([429, 503]);
      await expect(shop.shipping.get('/')).rejects.toMatchObject({ code: expect.stringMatching(/OPEN/) });
      await expect(shop.stock.get('/')).rejects.toMatchObject({ upstreamStatus: 418, attempts: 1 });

      await shop.control('changes', { command: 'undo', id: shop.before.feature.changes[0].id });
      expect(shop.suggestions.enabled).toBe(true);
    });

    test('the audit trail reads whole', async () => {
      const shop = await upgraded();

      const { entries } = await shop.control('audit');
      expect(entries.map(({ at }) => at)).toEqual(shop.before.audit.entries.map(({ at }) => at));
      expect(byPath(entries)).toMatchObject(byPath(shop.before.audit.entries));
    });

    if (isAtLeast('0.2.0')) {
      test('an instance of the release is listed beside a new one', async () => {
        const shop = await upgraded();
        const { instances } = shop.before.status;
        const [{ id, dependencies, startedAt }] = instances;

        await eventually(async () =>
          expect((await shop.control('status')).instances).toHaveLength(instances.length + 1),
        );
        const old = (await shop.control('status')).instances.find((instance) => instance.id === id);
        expect(old).toMatchObject({ startedAt, dependencies: dependencies.map(({ name }) => ({ name })) });
      });
    }

    test.each(['policy.yaml', 'policy.json'])('%s gives the same settings', async (name) => {
      const shop = await open({ policyFile: file(name) });
      const { clients, policies, limits, sheds, features, concurrencyLimits } = JSON.parse(
        // A key is shown as its handle.
        readFileSync(file('policy.json'), 'utf8').replace('"ann"', '"key:KAch_NBN1pSh"'),
      );

      const [now] = (await shop.control('status')).instances;

      const guards = [now.dependencies, now.limits, now.sheds, now.features, now.concurrencyLimits].flat();
      const settings = Object.fromEntries(guards.map((guard) => [guard.name, guard.settings]));
      expect(settings).toMatchObject({
        ...clients,
        ...policies,
        ...limits,
        ...sheds,
        ...features,
        ...concurrencyLimits,
      });
    });

    test('every field of a control reply, and every scraped series, is still there', async () => {
      const { control, series } = await visit(await open({ redis: (await startRedis()).url }));

      const fields = shapeOf(pinned('control')).filter((path) => !DEPENDS_ON_TIMING.test(path));
      expect(missingFrom(shapeOf(control), fields)).toEqual([]);
      expect(missingFrom(series, pinned('metrics').series)).toEqual([]);
    });

    test('every metric keeps its type, its labels and their values', () => {
      const facts = ({ name, type, labels }) => [
        `${name} is a ${type}`,
        ...Object.entries(labels).flatMap(([label, values]) =>
          ['', ...(values ?? [])].map((value) => `${name} has ${label} ${value}`),
        ),
      ];

      const current = Object.values(CATALOGUE).flatMap(facts);

      expect(missingFrom(current, pinned('metrics').catalogue.flatMap(facts))).toEqual([]);
    });
  });
});

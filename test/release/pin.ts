// Writes what a built release stores and answers into the folder of its version: see CONTRIBUTING.md.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import pg from 'pg';
import { stringify } from 'yaml';
import { findProgram } from '../../scripts/system-programs.mjs';
import { startPostgres } from '../support/postgres.ts';
import { freePort, scratchFolder, start, stopAll } from '../support/processes.ts';
import { failAfterWrites, openShop, orderTwice, REPLICAS, visit } from './shop.mjs';

const CALLS = {
  timeoutMs: 800,
  deadlineMs: 3000,
  retry: { attempts: 2, baseMs: 50, maxMs: 900, jitter: 'equal', budget: false },
  breakerMode: 'closed',
  endpointModes: { 'GET /slow': 'open' },
  bulkhead: { concurrency: 20, queue: 100 },
  hedge: { afterMs: 300 },
  pace: { limit: 50, windowMs: 1000 },
};
const BREAKER = { slowCallMs: 700, openMs: 9000, probes: 2 };
const EVERY_SETTING = {
  version: 1,
  clients: {
    tuned: {
      ...CALLS,
      breaker: { ...BREAKER, failureRatio: 0.25, windowCalls: 40, minCalls: 10 },
      ...{ staleIfErrorMs: 60_000, maxResponseBytes: 4096, maxRedirects: 1, idleTimeoutMs: 4000 },
    },
    stock: { breaker: { consecutiveFailures: 7 }, hedge: false },
    search: { balance: 'failover', replicaModes: { [REPLICAS[0]]: 'closed' } },
  },
  policies: { 'tuned-db': { ...CALLS, breaker: { ...BREAKER, failures: 5, windowMs: 30_000 } } },
  limits: {
    'tuned-limit': {
      ...{ limit: 600, windowMs: 30_000, algorithm: 'token-bucket', burst: 900 },
      ...{ cost: 2, mode: 'observe', onStoreFailure: 'allow', maxKeys: 5000 },
      ...{
        scale: 1,
        ceiling: 9000,
        blockMs: 60_000,
        perClient: { '203.0.113.9': 20, '198.51.100.0/24': 10, ann: 5000 },
      },
    },
    'leaky-bucket': { maxWaitMs: 1 },
  },
  sheds: { 'tuned-shed': { mode: 'off', maxConcurrency: 64, maxWaitMs: 200, minPriority: 'normal' } },
  concurrencyLimits: {
    exports: { scale: 1, ceiling: 5, perClient: { '203.0.113.9': 2, '2001:db8::/32': 1 }, maxAbandonedMs: 5000 },
  },
  features: { 'tuned-feature': { enabled: false } },
};

/** Counts and stored replies hold any bytes, so they are written as base64. */
async function dump(redis) {
  const keys = [];
  for (const key of (await redis.keys('*')).filter((name) => !name.includes(':probe:')).sort()) {
    const [type, ttlMs] = [await redis.type(key), await redis.pttl(key)];
    const read = {
      string: async () => {
        const bytes = await redis.getBuffer(key);
        return (key.includes(':report:') ? gzipSync(withoutFolder(`${gunzipSync(bytes)}`)) : bytes).toString('base64');
      },
      list: () => redis.lrange(key, 0, -1),
      zset: () => redis.call('zrange', key, 0, -1, 'withscores').then((pairs) => pairs.flat().map(String)),
      hash: async () => {
        const fields = await redis.hgetall(key);
        if (fields.reply) fields.reply = (await redis.hgetBuffer(key, 'reply')).toString('base64');
        return fields;
      },
    };
    keys.push({ key, type, ttlMs, value: await read[type]() });
  }
  return keys;
}

if (process.argv[2] === undefined) throw new Error('Give the path of a built release.');
const release = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
const load = createRequire(join(release, 'package.json'));
const folder = fileURLToPath(new URL(version, import.meta.url));

const withoutFolder = (text) => text.replaceAll(folder, '/etc/shop');
const write = (name, data) => writeFileSync(name, `${withoutFolder(JSON.stringify(data, null, 2))}\n`);

// An instance's ID starts with the host's name.
os.hostname = () => 'web-1';
if (existsSync(folder)) throw new Error(`${version} is pinned already. Set the release's version, and build it again.`);
mkdirSync(folder);
process.chdir(folder);
write('policy.json', EVERY_SETTING);
writeFileSync('policy.yaml', stringify(EVERY_SETTING));

const port = await freePort();
const server = start('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', scratchFolder()]);
await server.waitFor(/Ready to accept connections/i);
const redis = new Redis(port, '127.0.0.1');
const shop = await openShop(load('muruna'), { redis, policyFile: 'policy.yaml' });
const { replays, control, series } = await visit(shop);
write('redis.json', { pinnedAt: Date.now(), keys: await dump(redis) });
write('replays.json', replays);
write('control.json', control);
const catalogue = Object.values(load('./dist/telemetry/catalogue.js').CATALOGUE);
write('metrics.json', { catalogue: catalogue.map(({ name, type, labels }) => ({ name, type, labels })), series });
await shop.close();
redis.disconnect();

const database = await startPostgres();
const pool = new pg.Pool({ connectionString: database.url });
const till = await openShop(load('muruna'), { pool });
const stored = await orderTwice(till);
await failAfterWrites(till);
const pgDump = join(dirname(findProgram('postgres')), 'pg_dump');
const dumped = execFileSync(pgDump, ['--column-inserts', '--no-owner', database.url], { encoding: 'utf8' });
// Without comments, session settings and psql's own commands.
const statements = dumped.split('\n').filter((line) => !/^(--|SET |SELECT |\\|$)/.test(line));
write('postgres.json', { pinnedAt: Date.now(), statements, replays: stored });
await till.close();
await pool.end();
await database.stop();
await stopAll();

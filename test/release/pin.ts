// Writes what a built release stores and answers into the folder of its version: see CONTRIBUTING.md.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { stringify } from 'yaml';
import { freePort, scratchFolder, start, stopAll } from '../support/processes.ts';
import { openShop, visit } from './shop.mjs';

const CALLS = {
  timeoutMs: 800,
  deadlineMs: 3000,
  retry: { attempts: 2, baseMs: 50, maxMs: 900, jitter: 'equal', budget: false },
  breakerMode: 'closed',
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
      ...{ staleIfErrorMs: 60_000, maxResponseBytes: 4096, maxRedirects: 1 },
    },
    stock: { breaker: { consecutiveFailures: 7 }, hedge: false },
  },
  policies: { 'tuned-db': { ...CALLS, breaker: { ...BREAKER, failures: 5, windowMs: 30_000 } } },
  limits: {
    'tuned-limit': {
      ...{ limit: 600, windowMs: 30_000, algorithm: 'token-bucket', burst: 900 },
      ...{ cost: 2, mode: 'observe', onStoreFailure: 'allow', maxKeys: 5000 },
    },
    'leaky-bucket': { maxWaitMs: 1 },
  },
  sheds: { 'tuned-shed': { mode: 'off', maxConcurrency: 64, maxWaitMs: 200, minPriority: 'normal' } },
  features: { 'tuned-feature': { enabled: false } },
};

/** Counts and stored replies hold any bytes, so they are written as base64. */
async function dump(redis) {
  const keys = [];
  for (const key of (await redis.keys('*')).filter((name) => !name.includes(':probe:')).sort()) {
    const [type, ttlMs] = [await redis.type(key), await redis.pttl(key)];
    const read = {
      string: async () => (await redis.getBuffer(key)).toString('base64'),
      list: () => redis.lrange(key, 0, -1),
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

function write(name, data) {
  const json = JSON.stringify(data, null, 2).replaceAll(folder, '/etc/shop');
  writeFileSync(name, `${json.replaceAll(`"${hostname()}-`, '"web-1-')}\n`);
}

mkdirSync(folder, { recursive: true });
process.chdir(folder);
write('policy.json', EVERY_SETTING);
writeFileSync('policy.yaml', stringify(EVERY_SETTING));

const port = await freePort();
const server = start('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', scratchFolder()]);
await server.waitFor(/Ready to accept connections/i);
const redis = new Redis(port, '127.0.0.1');
const shop = await openShop(load('muruna').createResilience, { redis, policyFile: 'policy.yaml' });
const { replays, control, series } = await visit(shop);
write('redis.json', { pinnedAt: Date.now(), keys: await dump(redis) });
write('replays.json', replays);
write('control.json', control);
const catalogue = Object.values(load('./dist/telemetry/catalogue.js').CATALOGUE);
write('metrics.json', { catalogue: catalogue.map(({ name, type, labels }) => ({ name, type, labels })), series });
await shop.close();
redis.disconnect();
await stopAll();

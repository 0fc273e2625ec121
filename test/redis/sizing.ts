// Measures the memory that Redis needs for each kind of key: node --import tsx test/redis/sizing.ts
import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { Events, keyDigest } from '../../packages/core/src/index.ts';
import { encodeReply } from '../../packages/inbound/src/idempotency/stored-reply.ts';
import { RedisConnection, RedisIdempotencyStore, RedisLimitStore } from '../../packages/redis/src/index.ts';
import { freePort, scratchFolder, start, stopAll } from '../support/processes.ts';

const port = await freePort();
const settings = ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', scratchFolder(), '--save', ''];
await start('redis-server', settings).waitFor(/Ready to accept connections/i);
const admin = new Redis(port, '127.0.0.1');
const events = new Events();
const connection = new RedisConnection(`redis://127.0.0.1:${port}`, 'checkout', events);
await new Promise((resolve) => events.on('store', resolve));
const limits = new RedisLimitStore(connection, undefined);
const records = new RedisIdempotencyStore(connection);

const usedMemory = async () => Number(/used_memory:(\d+)/.exec(await admin.info('memory'))[1]);
const digest = (text) => hash('sha256', text, 'base64url');

async function forEachClient(count, act) {
  for (let first = 0; first < count; first += 100) {
    await Promise.all(Array.from({ length: 100 }, (_, index) => act(`client${first + index}`)));
  }
}

async function measure(kind, count, fill) {
  await admin.flushall();
  const before = await usedMemory();
  await fill(count);
  const bytes = Math.round(((await usedMemory()) - before) / count);
  console.log(`${kind}: ${bytes} bytes a key, ${await admin.dbsize()} keys`);
}

function chargeEach(count, windowMs) {
  const rule = { scope: 'limit:api', algorithm: 'sliding-window', limit: 100, windowMs, onStoreFailure: 'refuse' };
  return forEachClient(count, (client) => limits.decide(keyDigest(client), 1, rule));
}

await measure('one charge', 100_000, (count) => chargeEach(count, 600_000));

await measure('full sliding window', 20_000, async (count) => {
  for (let slice = 0; slice < 33; slice++) {
    await sleep(1000 - (Date.now() % 1000));
    await chargeEach(count, 32_000);
  }
  console.log(`a window holds ${((await admin.strlen(await admin.randomkey())) - 8) / 16} charges`);
});

for (const size of [300, 2000]) {
  const headers = { 'content-type': 'application/json; charset=utf-8', etag: `W/"12c-${'e'.repeat(27)}"` };
  const reply = encodeReply({ status: 201, headers, body: Buffer.alloc(size, 'x') });
  const rule = { scope: 'idempotency:charges', ttlMs: 86_400_000, leaseMs: 10_000 };
  await measure(`idempotency record with a body of ${size} bytes`, 100_000, (count) =>
    forEachClient(count, async (client) => {
      const lease = { rule, key: digest(client), fingerprint: digest('body'), owner: randomUUID() };
      await records.claim(lease);
      await records.complete(lease, reply);
    }),
  );
}

connection.close();
admin.disconnect();
await stopAll();

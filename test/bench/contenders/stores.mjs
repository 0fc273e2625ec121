// Muruna's stores are not exported, so they are loaded from the build. Its side includes hashing each key.
import { contend, repeat } from './contend.mjs';

const KEYS = 1_000_000;
const WINDOW_MS = 600_000;
const core = await import('../../../dist/core/index.js');

const address = (index) => [10, index >> 16, (index >> 8) & 255, index & 255].join('.');
const ruleFor = (scope, algorithm, limit) => {
  const rule = { scope, algorithm, limit, windowMs: WINDOW_MS, burst: limit, maxWaitMs: 0, maxKeys: KEYS };
  return { ...rule, onStoreFailure: 'refuse' };
};

function memoryInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** `open` gives a function that counts one request, and optionally one that frees the store. */
function bytesPerKey(open) {
  return async () => {
    const before = memoryInUse();
    const [count, close] = open();
    await repeat(KEYS, 1, (index) => count(address(index)));
    const bytes = (memoryInUse() - before) / KEYS;
    await count(address(0));
    close?.();
    return bytes;
  };
}

function murunaHeap(algorithm) {
  return bytesPerKey(() => {
    // A frozen clock, so that no key expires while the rest are added.
    const [store, rule] = [new core.MemoryLimitStore({ now: () => 1 }), ruleFor('limit:api', algorithm, 100)];
    return [(key) => store.decide(core.keyDigest(key), 1, rule)];
  });
}

/** Every round first checks that the same 64 callers get exactly a limit of 1,000. */
function decisionsPerSecond(decide) {
  const keys = Array.from({ length: 1000 }, (_, index) => address(index));
  let rounds = 0;
  return async () => {
    const key = `exact-${rounds++}`;
    let admitted = 0;
    await repeat(3000, 64, async () => (await decide(key, true)) && admitted++);
    if (admitted !== 1000) throw new Error(`admitted ${admitted} against a limit of 1,000`);

    const startedAt = performance.now();
    await repeat(150_000, 64, async (index) => {
      if (!(await decide(keys[index % 1000], false))) throw new Error('a decision failed');
    });
    return 150_000 / ((performance.now() - startedAt) / 1000);
  };
}

await contend({
  'muruna, token bucket': () => murunaHeap('token-bucket'),
  'muruna, sliding window': () => murunaHeap('sliding-window'),
  async 'express-rate-limit'() {
    const { MemoryStore } = await import('express-rate-limit');
    return bytesPerKey(() => {
      const store = new MemoryStore();
      store.init({ windowMs: WINDOW_MS });
      return [(key) => store.increment(key), () => store.shutdown()];
    });
  },
  async muruna(url) {
    const { RedisConnection, RedisLimitStore } = await import('../../../dist/redis/index.js');
    const events = new core.Events();
    const store = new RedisLimitStore(
      new RedisConnection(url, 'bench', events),
      new core.MemoryLimitStore(core.systemClock),
    );
    await new Promise((resolve) => events.on('store', resolve));
    const [tight, roomy] = [
      ruleFor('limit:exact', 'sliding-window', 1000),
      ruleFor('limit:api', 'sliding-window', 1e9),
    ];
    return decisionsPerSecond(
      async (key, isTight) => (await store.decide(core.keyDigest(key), 1, isTight ? tight : roomy)).isAllowed,
    );
  },
  async 'rate-limit-redis'(url) {
    const [{ Redis }, { RedisStore }] = await Promise.all([import('ioredis'), import('rate-limit-redis')]);
    const client = new Redis(url);
    const store = new RedisStore({ sendCommand: (command, ...args) => client.call(command, ...args) });
    await store.init({ windowMs: WINDOW_MS });
    return decisionsPerSecond(async (key, isTight) => (await store.increment(key)).totalHits <= (isTight ? 1000 : 1e9));
  },
});

import autocannon from 'autocannon';
import { startService } from '../support/processes.ts';
import { startRedis } from '../support/redis.ts';
import { race } from './race.ts';
import { watching } from './watching.ts';

export const startUpstream = () => startService(new URL('contenders/upstream.mjs', import.meta.url));

async function underLoad(server) {
  await server.ask('start');
  const headers = { accept: 'application/json', 'user-agent': 'bench' };
  const { non2xx, errors } = await autocannon({
    url: `${server.ready}/orders/7`,
    headers,
    connections: 32,
    amount: 8000,
    sampleInt: 20,
  });
  if (non2xx + errors > 0) throw new Error(`${server.name} failed ${non2xx + errors} requests`);
  return server.ask('stop');
}

const CALLS = { file: 'policy.mjs', names: ['muruna', 'opossum', 'cockatiel'], unit: 'ns' };
const REQUESTS = { file: 'server.mjs', unit: 'µs', scale: 1e-3, round: underLoad };

export const COSTS = {
  policy: () =>
    race({
      ...CALLS,
      title: 'CPU for a guarded no-op',
      args: ['closed'],
      targets: [
        ['muruna', 'opossum', { atMost: 1 }],
        ['muruna', 'cockatiel', { atMost: 0.05 }],
      ],
    }),

  rejection: () =>
    race({
      ...CALLS,
      title: 'CPU for a rejection while the breaker is open',
      args: ['open'],
      targets: [
        ['muruna', 'opossum', { atMost: 0.5 }],
        ['muruna', 'cockatiel', { atMost: 0.5 }],
      ],
    }),

  client: async () =>
    race({
      title: 'CPU for a GET on keep-alive loopback, 16 callers',
      file: 'client.mjs',
      names: ['muruna', 'axios + axios-retry + opossum', 'undici.request'],
      args: [(await startUpstream()).url],
      unit: 'µs',
      scale: 1e-3,
      targets: [
        ['muruna', 'axios + axios-retry + opossum', { atMost: 0.25 }],
        ['muruna', 'undici.request'],
      ],
    }),

  guarded: async () =>
    race({
      title: 'CPU for a GET through axios with a timeout, retries and a breaker, 16 callers',
      file: 'client.mjs',
      names: ['guarded axios', 'axios + axios-retry + opossum'],
      args: [(await startUpstream()).url],
      unit: 'µs',
      scale: 1e-3,
      targets: [['guarded axios', 'axios + axios-retry + opossum', { atMost: 1 }]],
    }),

  watching: async () => watching(`${(await startUpstream()).url}/estimate`),

  request: () =>
    race({
      ...REQUESTS,
      title: 'CPU for a request with an ID, a limit, a log line and metrics',
      names: ['bare Express', 'by hand', 'muruna', 'by hand, own logger', 'muruna, own logger and token'],
      targets: [
        ['muruna', 'by hand', { atMost: 0.9 }],
        ['muruna, own logger and token', 'by hand, own logger', { atMost: 0.9 }],
        ['muruna', 'bare Express'],
      ],
    }),

  traced: () =>
    race({
      ...REQUESTS,
      title: 'CPU for the same, with every request traced',
      names: ['by hand, auto-instrumented', 'muruna, traced'],
      targets: [['muruna, traced', 'by hand, auto-instrumented', { atMost: 0.5 }]],
    }),

  shed: () =>
    race({
      ...REQUESTS,
      title: 'CPU that shed() adds to a cheap route',
      names: ['bare Express', 'shed() alone', 'muruna', 'muruna with shed()'],
      rounds: 21,
      targets: [
        ['shed() alone', 'bare Express', { atMost: 1.05 }],
        ['muruna with shed()', 'muruna', { atMost: 1.05 }],
      ],
    }),

  'limiter-paths': () =>
    race({
      ...REQUESTS,
      title: 'CPU for a request whose limit goes through express-rate-limit',
      names: ['muruna', 'muruna with skip'],
      rounds: 13,
      targets: [['muruna with skip', 'muruna']],
    }),

  redis: async () =>
    race({
      title: 'Decisions a second on Redis, 64 callers, 1,000 keys',
      file: 'stores.mjs',
      names: ['muruna', 'rate-limit-redis'],
      args: [(await startRedis()).url],
      unit: '/s',
      targets: [['muruna', 'rate-limit-redis', { atLeast: 2 }]],
    }),

  heap: () =>
    race({
      title: 'Memory for each of a million keys (heap and array buffers)',
      file: 'stores.mjs',
      names: ['muruna, token bucket', 'muruna, sliding window', 'express-rate-limit'],
      unit: 'B',
      rounds: 3,
      targets: [
        ['muruna, token bucket', 'express-rate-limit', { atMost: 0.5 }],
        ['muruna, sliding window', 'express-rate-limit', { atMost: 1 }],
      ],
    }),
};

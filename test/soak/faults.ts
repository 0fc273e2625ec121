import { gzipSync } from 'node:zlib';
import { isSteadyOrigin } from './upstream.ts';

const BOMB = gzipSync(Buffer.alloc(20_000_000));
const json = { 'content-type': 'application/json' };

function endless(chunk, everyMs) {
  return (_request, res) => {
    res.writeHead(200, json).write(chunk);
    const timer = setInterval(() => res.writableNeedDrain || res.write(chunk), everyMs);
    res.on('close', () => clearInterval(timer));
  };
}

const UPSTREAM_STEPS = {
  slow: { delayMs: 250, json: {} },
  hanging: 'stall',
  'stalling mid-reply': 'stall-body',
  resetting: 'reset',
  failing: 503,
  throttling: { status: 429, retryAfter: 1 },
  'sending broken JSON': { headers: json, body: '{"price":' },
  'sending broken HTTP': (_request, res) => res.socket.end('HTTP/1.1 twelve\r\n\r\n'),
  'sending a gzip bomb': { headers: { 'content-encoding': 'gzip' }, body: BOMB },
  'sending an endless flood': endless(Buffer.alloc(50_000, ' '), 10),
  'sending an endless trickle': endless(' ', 50),
};

const PARTIAL_STEPS = { slow: { delayMs: 250, json: {} }, hanging: 'stall', resetting: 'reset', failing: 503 };

const SETTINGS = [
  { 'limits.api.limit': 2 },
  { 'limits.api.algorithm': 'token-bucket' },
  { 'limits.api.algorithm': 'leaky-bucket', 'limits.api.maxWaitMs': 200 },
  { 'clients.upstream.breakerMode': 'open' },
  { 'clients.upstream.breakerMode': 'closed' },
  { 'clients.upstream.retry': false },
  { 'clients.upstream.bulkhead': { concurrency: 1, queue: 3 } },
  { 'clients.upstream.pace': { limit: 20, windowMs: 1000 } },
  { 'policies.database.fault': { kind: 'latency', ratio: 0.5 } },
  { 'sheds.api.maxConcurrency': 2 },
];

function slow(link, settings) {
  Object.assign(link, settings);
  return () => Object.assign(link, { roundTripMs: 0, bitsPerSecond: Infinity });
}

function misbehave(servers, step) {
  for (const server of servers) server.misbehave = () => step;
  return () => misbehave(servers, undefined);
}

/** Each fault by name. Starting one gives the function that ends it. */
export function faultsOn({ fleet, upstream, replicas, origins, redis, link, postgres, change, random }, callers) {
  const anyReplica = () => replicas[Math.floor(replicas.length * random())];
  const badOrigins = origins.filter((_, index) => !isSteadyOrigin(index));
  const faults = {
    'upstream dead': () => upstream.stop().then(() => upstream.start),
    'Redis frozen': () => redis.freeze() && redis.thaw,
    'Redis restarted': () => redis.kill().then(() => redis.start),
    'Redis far': () => slow(link, { roundTripMs: 150 }),
    'Redis behind a narrow link': () => slow(link, { roundTripMs: 20, bitsPerSecond: 1_000_000 }),
    'other: PostgreSQL frozen': () => postgres.freeze(),
    'other: one caller floods': () => callers.startFlood(),
    'replica dead': async () => {
      const replica = anyReplica();
      await replica.stop();
      return replica.start;
    },
    'replica forced out': async () => {
      const instance = fleet[Math.floor(2 * random())];
      const { changes } = await change(
        { command: 'breaker', name: 'stock', mode: 'open', replica: anyReplica().url },
        instance,
      );
      return () => change({ command: 'undo', id: changes[0].id }, instance);
    },
  };
  for (const [name, step] of Object.entries(PARTIAL_STEPS)) {
    faults[`replica ${name}`] = () => misbehave([anyReplica()], step);
    faults[`origins ${name}`] = () => misbehave(badOrigins, step);
  }
  for (const [name, step] of Object.entries(UPSTREAM_STEPS)) {
    faults[`upstream ${name}`] = () => {
      const share = 0.2 + random();
      upstream.misbehave = () => (random() < share ? step : undefined);
      return () => {
        upstream.misbehave = () => undefined;
      };
    };
  }
  for (const settings of SETTINGS) {
    faults[`set ${JSON.stringify(settings)}`] = async () => {
      await change({ command: 'set', settings, forMs: 500 + Math.floor(3000 * random()) });
      return () => {};
    };
  }
  return faults;
}

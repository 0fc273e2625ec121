// One instance of the soak's service. An unhandled rejection or exception ends it, which fails the soak.
import { randomUUID } from 'node:crypto';
import { getEventListeners } from 'node:events';
import { Agent, request } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import axios from 'axios';
import express from 'express';
import { createResilience, markFailed, nameOperation, toProblem, transactionOf } from 'muruna';
import pg from 'pg';
import { pino } from 'pino';

const logger = pino({}, { write() {} });
const resilience = createResilience({ service: 'soak', redis: process.env.REDIS, logger, allowFaults: true });
const upstream = resilience.client({
  name: 'upstream',
  baseUrl: process.env.UPSTREAM,
  timeoutMs: 300,
  maxResponseBytes: 200_000,
  staleIfErrorMs: 2000,
  hedge: true,
  breaker: { openMs: 500 },
});
const database = resilience.policy({ name: 'database', timeoutMs: 200, retry: {} });
const once = resilience.idempotency({ name: 'pay', scope: () => 'shop', required: true });
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, idleTimeoutMillis: 500 });
const orders = resilience.postgres({
  name: 'orders',
  pool,
  timeoutMs: 500,
  deadlineMs: 1000,
  breaker: { openMs: 500 },
});
const onceInDatabase = resilience.idempotency({ name: 'order', scope: () => 'shop', store: orders, required: true });
const reports = resilience.postgres({ name: 'reports', pool, timeoutMs: 5000, breaker: { openMs: 500 } });
const lifetime = new AbortController();

const BASE_URLS = { steady: process.env.STEADY, upstream: `${process.env.UPSTREAM}/legacy` };
const quick = { timeoutMs: 300, retry: { baseMs: 10 }, breaker: { openMs: 500 } };
resilience.client({ name: 'legacy', baseUrl: BASE_URLS.upstream, ...quick });
const steady = resilience.client({ name: 'steady', baseUrl: BASE_URLS.steady, timeoutMs: 2000 });
const stock = resilience.client({ name: 'stock', baseUrl: process.env.REPLICAS.split(','), ...quick });
const hooks = resilience.client({
  name: 'hooks',
  anyOrigin: true,
  allowAddresses: ['127.0.0.1'],
  ...quick,
  timeoutMs: 900,
});
const guardedAxios = resilience.guardAxios(axios.create({ proxy: false, responseType: 'stream' }));
const plainAgent = new Agent({ keepAlive: true });
const agent = resilience.guardAgent(plainAgent);

/** Reads a body as a careful application does, since these libraries would read an endless one. */
async function readWhole(status, body) {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > 200_000) throw Object.assign(new Error(), { code: 'too large' });
  }
  if (status !== 200) throw Object.assign(new Error(), { code: status });
}

/** Each way to make a call. One to a URL that no client covers is watched. */
const WAYS = {
  client: (url, { headers }) => steady.post(url, { headers }),
  webhook: (url, { headers }) => hooks.post(url, { headers }),
  replicas: (_url, { method, headers }) => stock[method.toLowerCase()]('/stock', { headers }),
  fetch: (url, options) => resilience.fetch(url, options).then(({ status, body }) => readWhole(status, body)),
  axios: (url, options) =>
    guardedAxios({ url, validateStatus: null, ...options }).then(({ status, data }) => readWhole(status, data)),
  agent: (url, options) =>
    new Promise((resolve, reject) =>
      request(url, { agent, ...options }, resolve)
        .on('error', reject)
        .end(),
    ).then((response) => readWhole(response.statusCode, response)),
};

/** A POST is named by `write`, so that its server can tell whether it came twice. */
function call(way, url, method, write) {
  const headers = method === 'POST' ? { 'x-write': write } : {};
  // A guard leaves a body that stalls to the application's own timeout.
  const signal = AbortSignal.timeout(url.startsWith(BASE_URLS.upstream) ? 500 : 900);
  return WAYS[way](url, { method, headers, signal });
}

const app = express().use(resilience.ops());
app.get('/vitals', async (_req, res) => {
  const series = (await resilience.registry.metrics()).split('\n').filter((line) => /^\w+(?<!_bucket)[{ ]/.test(line));
  const valuesOf = (label) =>
    new Set(series.flatMap((line) => new RegExp(`\\b${label}="(.+?)"`).exec(line)?.[1] ?? []));
  // A route meets new statuses as the faults come round, and the capped names are counted apart.
  const kinds = series.map((line) =>
    line.replace(/,?\b(http_response_status_code|error_type|operation|host)="[^"]*"| \S+$/g, ''),
  );
  // What a finaliser or a weak reference holds goes only in the second collection.
  globalThis.gc();
  await sleep(20);
  globalThis.gc();
  const listeners = [process, server, plainAgent].flatMap((emitter) =>
    emitter.eventNames().flatMap((name) => emitter.listeners(name)),
  );
  res.json({
    heapMb: Math.round(process.memoryUsage().heapUsed / 1e5) / 10,
    sockets: process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length,
    listeners: listeners.length + getEventListeners(lifetime.signal, 'abort').length,
    series: series.length,
    kindsOfSeries: new Set(kinds).size,
    operations: valuesOf('operation').size,
    hosts: valuesOf('host').size,
    stillRunning: series
      .filter((line) =>
        /^(muruna_calls_in_flight|muruna_shed_running|muruna_queue_depth|http_server_active_requests|muruna_watched_calls_in_flight|muruna_pool_in_use|muruna_pool_waiting)/.test(
          line,
        ),
      )
      .filter((line) => !line.endsWith(' 0')),
  });
});

app.get('/marked', (_req, res) => res.json(marked));
app.post('/job', async (_req, res) => {
  const query = () => reports.query('select pg_sleep(0.2)', [], { access: 'read' });
  const job = resilience.run({}, () => Promise.allSettled(Array.from({ length: 60 }, query)));
  const waiting = await resilience.registry.getSingleMetric('muruna_pool_waiting').get();
  const failures = (await job).flatMap(({ reason }) => reason?.code ?? []);
  res.json({ failures, didWait: waiting.values.some(({ value }) => value > 0) });
});

app.use(resilience.middleware({ deadlineMs: Number(process.env.DEADLINE_MS) }), resilience.shed({ name: 'api' }));
app.use(
  resilience.rateLimit({
    name: 'api',
    limit: 50,
    windowMs: 1000,
    maxKeys: 1000,
    keyGenerator: (req) => req.get('x-user'),
  }),
);
app.get('/items/:id', async (req, res) => {
  const fallback = req.params.id % 2 ? () => 'estimate' : undefined;
  const { data } = await upstream.get(`/items/${req.params.id}`, { fallback, signal: lifetime.signal });
  res.json(await database.run(({ signal }) => sleep(req.params.id % 5, data, { signal }), { access: 'read' }));
});
app.get('/download', async (_req, res) => {
  const { body } = await upstream.fetch('/download', { signal: lifetime.signal });
  await pipeline(body, res).catch(() => {});
});
app.post('/pay', express.json(), once, async (req, res) => {
  console.log(`charged ${req.body.order}`);
  await upstream.post('/receipts', { json: req.body, idempotencyKey: true });
  res.status(201).end();
});
app.post('/order', express.json(), onceInDatabase, async (req, res) => {
  await transactionOf(res).query('insert into orders values ($1)', [req.body.order]);
  await sleep(Math.abs(req.body.order) % 20);
  res.status(201).end();
});
app.post('/checkout/:way', express.json(), onceInDatabase, async (req, res) => {
  const { order } = req.body;
  await transactionOf(res).query('insert into checkouts values ($1)', [order]);
  const isCharged = await call(req.params.way, `${BASE_URLS.steady}/charges`, 'POST', `checkout ${order}`).then(
    () => true,
    () => false,
  );
  await sleep(req.get('x-stall') ? 60_000 : 20);
  res.status(isCharged && order % 5 !== 0 ? 201 : 502).end();
});
app.all('/call/:way/:target', async (req, res) => {
  const { way, target } = req.params;
  const url = `${BASE_URLS[target] ?? `http://127.0.0.1:${target}`}/items`;
  const outcome = await call(way, url, req.method, `${way} ${randomUUID()}`).then(
    () => 'served',
    (error) =>
      toProblem(error)?.body.code ?? (error instanceof DOMException ? error.name : (error.cause ?? error).code),
  );
  res.set('x-call', `${outcome}`).end();
});
let marked = 0;
app.post('/graphql', (req, res) => {
  nameOperation(req.query.operation);
  if (req.query.operation === 'Broken') {
    marked++;
    markFailed(new Error('A resolver failed.'));
  }
  res.end();
});
app.get('/report', async (_req, res) => res.json((await orders.query('select 1', [], { access: 'read' })).rows));
app.get('/search', (_req, res) => res.json({}));
app.get('/help', (_req, res) => res.json({}));
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
process.on('warning', (warning) => console.log(`warning ${warning.message}`));

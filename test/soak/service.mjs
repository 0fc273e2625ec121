// One instance of the soak's service. An unhandled rejection or exception ends it, which fails the soak.
import { getEventListeners } from 'node:events';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience, transactionOf } from 'muruna';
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
const lifetime = new AbortController();

const app = express().use(resilience.ops());
app.get('/vitals', async (_req, res) => {
  const series = (await resilience.registry.metrics()).split('\n').filter((line) => /^\w+(?<!_bucket)[{ ]/.test(line));
  globalThis.gc();
  const listeners = [process, server].flatMap((emitter) =>
    emitter.eventNames().flatMap((name) => emitter.listeners(name)),
  );
  res.json({
    heapMb: Math.round(process.memoryUsage().heapUsed / 1e5) / 10,
    sockets: process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length,
    listeners: listeners.length + getEventListeners(lifetime.signal, 'abort').length,
    series: series.length,
    stillRunning: series
      .filter((line) =>
        /^(muruna_calls_in_flight|muruna_shed_running|muruna_queue_depth|http_server_active_requests)/.test(line),
      )
      .filter((line) => !line.endsWith(' 0')),
  });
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
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
process.on('warning', (warning) => console.log(`warning ${warning.message}`));

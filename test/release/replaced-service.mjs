// One instance of a service that is upgraded and rolled back. It uses only what both releases have.
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience, transactionOf } from 'muruna';
import pg from 'pg';

const { REDIS, DATABASE_URL, BANK } = process.env;
const resilience = createResilience({ service: 'shop', redis: REDIS, logLevel: 'warn' });
const pool = new pg.Pool({ connectionString: DATABASE_URL });
const db = resilience.postgres({ name: 'db', pool, timeoutMs: 5000 });
const bank = resilience.client({ name: 'bank', baseUrl: BANK, timeoutMs: 5000 });
const stock = resilience.client({ name: 'stock', baseUrl: BANK });
const suggestions = resilience.feature('suggestions');
const scope = () => 'shop';
// On a busy machine Redis may be late, and a count in memory would then admit more.
const perUser = { keyGenerator: (req) => req.query.user, onStoreFailure: 'refuse' };
const ok = (_req, res) => res.json({});

async function charge(req, res) {
  await bank.post('/charges', { body: req.get('idempotency-key') });
  await sleep(20);
  res.status(req.query.fails ? 502 : 201).json({ pid: process.pid });
}

const app = express().use(resilience.ops(), resilience.middleware());
app.get('/api', resilience.rateLimit({ name: 'api', limit: 3, windowMs: 86_400_000, ...perUser }), ok);
app.get(
  '/login',
  resilience.rateLimit({ name: 'login', limit: 1, windowMs: 2000, blockMs: 3_600_000, ...perUser }),
  ok,
);
app.get('/suggestions', (_req, res) => res.json(suggestions.enabled));
app.get('/stock', async (_req, res) => res.json((await stock.get('/stock')).status));
app.get('/search', ok);
app.post('/pay/redis', resilience.idempotency({ name: 'redis', scope }), charge);
app.post('/pay/postgres', resilience.idempotency({ name: 'postgres', scope, store: db }), async (req, res) => {
  await transactionOf(res).query('insert into payments values ($1)', [req.get('idempotency-key')]);
  await charge(req, res);
});
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
resilience.gracefulShutdown(server, { delayMs: 1000, onDrained: () => pool.end() });

// One instance of a service with shared limits, keys and overrides, which also runs on 0.1.0.
// REDIS is a URL, or ioredis options as JSON.
import express from 'express';
import { Redis } from 'ioredis';
import { createResilience } from 'muruna';

const { REDIS, ALGORITHM } = process.env;
const redis = REDIS.startsWith('{') ? new Redis({ ...JSON.parse(REDIS), lazyConnect: true }) : REDIS;
const resilience = createResilience({ service: 'shop', redis });
const keyGenerator = (req) => req.get('x-user');
const app = express();
const ok = (_req, res) => res.end('ok');

app.get('/exact', resilience.rateLimit({ name: 'exact', limit: 1000, windowMs: 864e6, algorithm: ALGORITHM }), ok);
app.get('/login', resilience.rateLimit({ name: 'login', limit: 3, windowMs: 600_000, keyGenerator }), ok);
if (process.env.LOCKS)
  app.get('/locks', resilience.rateLimit({ name: 'locks', limit: 1, blockMs: 9e6, keyGenerator }), ok);
const once = resilience.idempotency({ name: 'pay', scope: () => 'shop' });
app.post('/pay', once, (req, res) => {
  console.log(`charged ${req.get('idempotency-key')}`);
  res.status(201).end(`${process.pid}`.padEnd(Number(req.query.bytes)));
});
const suggestions = resilience.feature('suggestions');
app.get('/suggests', (_req, res) => res.json(suggestions.enabled));
app.use(resilience.ops());

const server = app.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});

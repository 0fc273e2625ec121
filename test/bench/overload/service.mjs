// One service under one guard. Each route can do about 200 requests a second.
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';

const GUARDS = {
  none: async () => [],
  async 'express-rate-limit'() {
    const { rateLimit } = await import('express-rate-limit');
    return [rateLimit({ limit: 100, windowMs: 60_000, keyGenerator: (req) => req.get('x-user') })];
  },
  'overload-protection': async () => [(await import('overload-protection')).default('express')],
  async muruna() {
    const resilience = (await import('muruna')).createResilience({ service: 'bench' });
    return [resilience.shed({ name: 'api', priority: (req) => req.get('x-priority') })];
  },
};

function burn(ms) {
  for (const until = performance.now() + ms; performance.now() < until; );
}

const POOL = Number(process.env.POOL ?? 10);
const waiting = [];
let busy = 0;
async function queryPool() {
  if (busy < POOL) busy++;
  else await new Promise((resolve) => waiting.push(resolve));
  await sleep(50);
  if (waiting.length > 0) waiting.shift()();
  else busy--;
}

const app = express().set('trust proxy', 'loopback');
for (const guard of await GUARDS[process.env.GUARD]()) app.use(guard);
app.get('/cpu', (_req, res) => {
  burn(5);
  res.end('ok');
});
app.get('/cpu-after-await', async (_req, res) => {
  await sleep(1);
  burn(5);
  res.end('ok');
});
app.get('/pool/:id', (_req, res) => queryPool().then(() => res.end('ok')));
app.get('/cheap/:id', (_req, res) => setTimeout(() => res.end('ok'), 5));
app.get('/slowing/:ms', (req, res) => setTimeout(() => res.end('ok'), Number(req.params.ms)));
app.get('/quick', (_req, res) => res.end('ok'));
app.get('/slow', (_req, res) => setTimeout(() => res.end('ok'), 300 + 300 * Math.random()));
app.get('/poll', (_req, res) => setTimeout(() => res.end('ok'), 5000 * Math.random()));
app.get('/stream', (_req, res) => {
  res.setHeader('content-length', 2).write('o');
  setTimeout(() => res.end('k'), 4000);
});

const server = app.listen(0, '127.0.0.1', () => console.log('ready', JSON.stringify({ port: server.address().port })));
server.keepAliveTimeout = 120_000;
